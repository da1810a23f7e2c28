"""Editions: finding the words, keeping .po files true, and putting the book into Serbian."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ginlib.chapters import pages, parse
from ginlib.cli import main
from ginlib.languages.edition import Edition
from ginlib.languages.language import language_named, speaking
from ginlib.languages.paragraphs import paragraphs, translated
from ginlib.text.catalogue import cache_per_language, say, say_n
from ginlib.text.names import spoken

REPOSITORY = Path(__file__).resolve().parents[2]
RENAMED = re.compile(r"(?m)^(?P<start>(?:#+ )?)\S.*\n *\{\.renamed\}\n *(?P<words>.*)")
INDEX = """# Start

```{code-cell} ipython3
n = 1
from ginlib.widgets import HandBuilder
HandBuilder("QH KH AH")
```

## A run

The run {cards}`7C 8C 9C` earns
{py}`n + 20` points: see [terms](terms.md#all-terms) and {term}`a set <Set>`.

- One item
- Another

:::{tip}
| Who | Gets |
|---|---|
| You | {py}`n` |
:::
"""
TERMS = """# Terms

## All terms

:::{glossary}
Jack
  A court card.

Set
  Three of a rank.
:::
"""
RUN = "The run {1:7C 8C 9C} earns"
SERBIAN = {
    "Start": "Početak",
    "A run": "Niz",
    RUN: "{>Ostaje|Ostaju|Ostaje} {2} {bod|boda|bodova} za {1}: [pojmovi](terms.md#all-terms), "
    "{term}`grupa <Set>`.",
    "One item": "1. stavka {warning} {cards}`QH KH AH` nije niz.",
    "Who": "Ko",
    "Gets": "Dobija",
    "You": "Ti",
    "Terms": "Pojmovi",
    "All terms": "Svi pojmovi",
    "Jack": "Žandar",
    "Set": "Grupa",
    "A court card.": "Slika.",
    "Three of a rank.": "Tri iste.",
}


def ginlib(*arguments):
    environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
    command = [sys.executable, "-m", "ginlib", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


class Fork:
    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys

    def run(self, *arguments):
        status = main([*map(str, arguments)])
        return status, "".join(self.capsys.readouterr())

    def load(self, translations, *options):
        lines = []
        for line in self.run("translate", "sr", "dump", "book/index", "book/terms", *options)[
            1
        ].splitlines():
            number, _, english = line.partition("  #")[0].partition(" ")
            english = RUN if english.startswith(RUN) else english
            if line.startswith("[") or english in translations:
                lines.append(f"{number} {translations.get(english, '')}")
        (self.root / "work.txt").write_text("\r\n".join(lines), encoding="utf-8-sig")
        return self.run("translate", "sr", "load", self.root / "work.txt")

    def check(self):
        return self.run("translate", "sr", "check", "book/index")


@pytest.fixture
def fork(tmp_path, monkeypatch, capsys):
    root = tmp_path / "fork"
    (root / "book").mkdir(parents=True)
    (root / "translations/sr/book").mkdir(parents=True)
    (root / "translations/sr/book/index.po").touch()
    config = (REPOSITORY / "_config.yml").read_text(encoding="utf-8")
    (root / "_config.yml").write_text(re.sub("(?m)^languages:.*", "languages: [sr]", config))
    (root / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters: [{file: terms}]")
    (root / "book/index.md").write_text(INDEX)
    (root / "book/terms.md").write_text(TERMS)
    monkeypatch.setenv("GINLIB_CONTENT", str(root))
    return Fork(root, capsys)


def test_translating_the_book_into_english_changes_no_word_and_no_markup():
    for page in pages():
        for cell in parse(page).cells:
            if cell.cell_type != "code":
                again = RENAMED.sub(r"\g<start>\g<words>", translated(cell.source, str))
                assert sorted(again.replace(r"\. ", ". ").split()) == sorted(cell.source.split()), (
                    page.name
                )


def test_only_words_are_offered_for_translation():
    myst = (
        "(why)=\n1. One\n   more\n\nTerm\n: Sense\n\n```python\nx = y\n```\n"
        "| `a\\|b` | c |\n|-|-|\n\n% no\n\n$$\nx = y\n$$ (sum)\n\n$x$ {math}`y` ![](a.png)"
    )
    assert [each.text for each in paragraphs(myst)] == ["One more", "Term", "Sense", "c"]


@pytest.mark.parametrize(
    ("english", "serbian"),
    [
        ("> One\n> more\n\n1. 1 a", "> ONE MORE\n\n1. 1 A"),
        ("Top\n===", "Top\n===\n{.renamed}\nTOP"),
        ("| a | a |\n|-|-|\n| | a |", "| A | A |\n|-|-|\n| | A |"),
        ("- a\n\n  ::::{note} b\n  :::{tip}\n  c", "- A\n\n  ::::{note} B\n  :::{tip}\n  C"),
        ("```{math}\n:label: a\nx\n```\n\n$$\n- y\n$$", None),
        (":::{figure} a.png\n:alt: a\n\nb\n:::", ':::{figure} a.png\n:alt: "A"\n\nB\n:::'),
    ],
)
def test_words_are_replaced_where_they_stand(english, serbian):
    assert translated(english, str.upper).strip() == (serbian or english)


def test_an_authors_own_directive_is_not_marked_as_untranslated():
    myst = ":::{score} north\nAna 12\nBo 7\n:::\n"
    assert translated(myst, {}.get).strip() == myst.strip()


@pytest.mark.parametrize("typed", ["{1}", r"$\frac{1}{|A|} \ne {py}`n`$"])
def test_a_formula_and_an_image_pass_through_a_translation(fork, typed):
    formula, image = r"$\frac{1}{|A|} \ne {py}`n`$", "![a pile](pile.png){w=50px}"
    (fork.root / "book/index.md").write_text(f"So {formula} for {{py}}`n` {image}")
    [line] = fork.run("translate", "sr", "dump", "book/index")[1].splitlines()[1:]

    def load(words):
        (fork.root / "work.txt").write_text(f"[book/index]\n{line.split()[0]} {words}")
        return fork.run("translate", "sr", "load", fork.root / "work.txt")[1]

    assert "lost $" in load(f"Za {{2}} {image}")
    assert "lost !" in load(f"Za {{2}} {typed} {image[1:]}")
    assert "Saved 1." in load(f"Za {{2}} {{bod|boda|bodova}} {typed} ![gomila](pile.png){{w=50px}}")
    path = fork.root / "book/index.md"
    path.write_text("```{code-cell}\nn = 2\n```\n" + path.read_text())
    with speaking(serbian := language_named("sr")):
        text = Edition(serbian).chapter(pages()[0]).cells[1].markdown(str)
    assert text.strip() == r"Za 2 boda $\frac{1}{|A|} \ne 2$ ![gomila](pile.png){w=50px}"


def test_a_changed_paragraph_is_stale_until_it_is_translated_again(fork):
    assert fork.load(SERBIAN | {"Another": "Druga"})[0] == 0
    assert fork.check()[0] == 0
    (fork.root / "book/index.md").write_text(INDEX.replace("earns", "never earns"))
    for _ in range(2):
        status, said = fork.check()
        assert status == 2 and "book/index: 1 stale" in said
        fork.run("translate", "sr", "update", "book/index")
    status, said = fork.run("translate", "sr", "load", fork.root / "work.txt")
    assert status == 2 and "has the English changed?" in said


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (" za {1}", "", "lost {cards}`7C 8C 9C`"),
        ("#all-terms", "#svi", "lost ](terms.md#all-terms)"),
        ("<Set>", "<Grupa>", "lost {term}"),
        ("{2}", "{2} {py}`exit()`", "English has no {py}`exit()`"),
        ("{2}", "{2} {3}", "English has no {3}"),
        ("boda|", "", "needs 3 forms"),
        ("{>", "{", "no number before"),
        ("bodova}", "bodova", "stray {"),
        ("za", "за", "Cyrillic"),
    ],
)
def test_a_damaged_translation_is_refused(fork, old, new, why):
    status, said = fork.load({RUN: SERBIAN[RUN].replace(old, new), "Start": "Početak"})
    assert status == 2 and why in said and "Saved 1." in said


def test_serbian_has_three_plural_forms_and_its_own_card_names():
    with speaking(language_named(" SR_rs")):
        for english in ("Wrote {n} notebook.", "Refreshed {n} notebook."):
            said = [str(say_n(english, "", n)).split()[-1] for n in (1, 2, 5, 11, 21, 22)]
            assert said == ["sveska.", "sveske.", "svezaka.", "svezaka.", "sveska.", "sveske."]
        assert (str(spoken("QH")), str(say(""))) == ("dama herc", "")
    assert str(spoken("QH")) == "queen of hearts"


def test_a_cache_of_words_is_emptied_when_the_language_changes():
    name = cache_per_language(9)(lambda code: str(spoken(code)))
    assert name("KS") == "king of spades"
    with speaking(language_named("sr")):
        assert name("KS") == "kralj pik"


@pytest.mark.slow
def test_an_edition_has_the_same_anchors_and_marks_what_is_still_english(fork, tmp_path):
    fork.load(SERBIAN)
    ginlib("build", tmp_path / "out")
    built = {
        path.relative_to(tmp_path / "out").as_posix(): path.read_text(encoding="utf-8")
        for path in (tmp_path / "out").rglob("*.html")
    }
    for name in ("index.html", "terms.html", "search.html"):
        english, serbian = (set(re.findall(' id="(.*?)"', built[e + name])) for e in ("", "sr/"))
        assert english == serbian
        assert ".mo" not in re.findall("<html.*?>", built[name])[0]
        for link in re.findall(r'(?:href|src)="([^":#?]+)["#?]', built[f"sr/{name}"]):
            assert (tmp_path / "out/sr" / link).is_file(), link
    page, terms = built["sr/index.html"], built["sr/terms.html"]
    for words in ('lang="sr-Latn"', "Ostaje 21 bod za", "1. stavka", "Savet", "dama herc"):
        assert words in page
    head, text = page.split("<article>")
    assert text.index('lang="en">Another') < text.index("Pazi") < text.index("nije niz")
    assert re.search('<meta name="description" content="[^"]*nije niz', head)
    assert "nisu prevedeni" in page and "nisu prevedeni" not in terms
    assert terms.index("Grupa") < terms.index("Žandar") and "Jack<" not in terms


@pytest.mark.slow
def test_notebooks_keep_their_language_until_another_is_asked_for(fork, tmp_path):
    def written(*options):
        ginlib("notebooks", tmp_path / "mine", *options)
        cells = json.loads((tmp_path / "mine/01-start-here.ipynb").read_bytes())["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells)

    fork.load(SERBIAN)
    serbian = written("--language", "sr")
    for words in ('use_language("sr")', "# Početak", "21 bod "):
        assert words in serbian
    terms = json.loads((tmp_path / "mine/02-terms.ipynb").read_bytes())["cells"]
    headings = {"".join(cell["source"]).partition("\n")[0]: cell["id"] for cell in terms}
    for words, heading in (("pojmovi", "## Svi pojmovi"), ("grupa", "### Grupa")):
        assert f"[{words}](02-terms.ipynb#cell-id={headings[heading]})" in serbian
    assert "renamed" not in serbian and written() == serbian
    assert "# Start" in written("--language", "en")
    assert "sr (Srpski)" in fork.run("notebooks", tmp_path / "mine", "--language", "xx")[1]


def test_a_translation_that_moves_to_another_page_survives_a_load(fork):
    fork.load({"Who": "Ko"})
    (fork.root / "book/index.md").write_text(INDEX.replace("| Who |", "| Gets |"))
    (fork.root / "book/terms.md").write_text(TERMS + "\nWho\n")
    fork.load({"Start": "Početak"})
    assert 'msgstr "Ko"' in (fork.root / "translations/sr/book/terms.po").read_text("utf-8")


def test_a_courses_own_words_win_whatever_their_file_is_called(tmp_path, monkeypatch):
    """The library's files once had other names, and a course may hold a corrected copy of one."""
    own = tmp_path / "translations" / "sr" / "library" / "present-controls.po"
    own.parent.mkdir(parents=True)
    own.write_text('msgid "The deck"\nmsgstr "Sve karte"\n', "utf-8")
    monkeypatch.setenv("GINLIB_CONTENT", str(tmp_path))
    with speaking(language_named("sr")):
        assert str(say("The deck")) == "Sve karte"


def test_the_serbian_edition_is_complete(capsys):
    assert main(["translate", "sr", "check"]) == 0, capsys.readouterr().out
