"""What every chapter promises a learner. The build checks the numbers and the links."""

import re
import tomllib
from collections import Counter

import pytest

from ginlib.chapters import pages
from ginlib.settings import content_root

PAGES = {page.name: page.path.read_text("utf-8").split("---\n\n", 1)[-1] for page in pages()}
CHAPTERS = [
    "index",
    "melds",
    "deadwood",
    "a-turn",
    "knock-or-gin",
    "layoffs",
    "scoring",
    "variants",
    "play",
    "odds",
    "strategy",
    "reading",
    "ending",
]
REFERENCE = ["rules", "glossary", "questions", "score-my-hand", "sources", "play-tonight"]
CELL = re.compile(r"^```\{code-cell\}.*?^```\n", re.MULTILINE | re.DOTALL)
TAUGHT_IN = {
    "deadwood": "deadwood",
    "upcard": "a-turn",
    "stock": "a-turn",
    "discard": "a-turn",
    "knock": "knock-or-gin",
    "undercut": "knock-or-gin",
    "layoff": "layoffs",
    "lay off": "layoffs",
    "shutout": "scoring",
    "void": "scoring",
}


def prose(name):
    """A page's words, without its code, its computed values and its labels."""
    return re.sub(r"`[^`]*`|^\(\S+\)=$|\]\(\S+\)", "", CELL.sub("", PAGES[name]), flags=re.M)


def test_every_exercise_is_shown_once_on_its_own_page():
    for path in sorted((content_root() / "exercises").glob("*.toml")):
        if path.stem in CHAPTERS:
            written = tomllib.loads(path.read_text(encoding="utf-8"))["exercise"]
            shown = re.findall(r'Exercise\("([\w-]+)"\)', PAGES[path.stem])
            assert Counter(shown) == Counter(exercise["id"] for exercise in written)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_opens_with_cards_and_ends_with_a_summary_and_a_link(name):
    before_the_cards = PAGES[name].partition("```{code-cell}")[0].partition("\n")[2]
    before_the_cards = before_the_cards.rpartition("{.doors}")[2]  # the home page has its own first
    assert len(re.findall(r"[.?!](?:\s|$)", before_the_cards)) <= 1
    summary = PAGES[name].rpartition("\n## ")[2]
    assert summary.startswith("What you now know")
    following = list(PAGES)[list(PAGES).index(name) + 1]
    assert f"({following}.md)" in summary or name == CHAPTERS[-1]
    assert "Exercise(" in PAGES[name]


@pytest.mark.parametrize(("term", "chapter"), TAUGHT_IN.items())
def test_no_term_comes_before_the_chapter_that_teaches_it(term, chapter):
    assert term in prose(chapter).lower()
    for earlier in CHAPTERS[: CHAPTERS.index(chapter)]:
        assert term not in prose(earlier).rpartition("\nNext, ")[0].lower(), earlier


@pytest.mark.parametrize("name", CHAPTERS + REFERENCE)
def test_no_card_and_no_rule_value_is_typed_into_the_text(name):
    assert not re.findall(r"\b(?:10|[2-9ATJQK])[SHCD]\b|[♠♥♣♦]", prose(name))
    assert not re.findall(r"\b(?:10|20|25|31|52|100|150|200)\b", prose(name))
