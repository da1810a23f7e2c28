"""A course's search.toml, and what is made of it."""

import pytest

from ginlib.languages.language import ENGLISH, language_named
from ginlib.settings import BookError
from ginlib.site.sphinx.vocabulary import vocabulary


def own(root, text, encoding="utf-8"):
    (root / "book").mkdir()
    (root / "book" / "search.toml").write_text(text, encoding=encoding)
    return vocabulary(root, ENGLISH)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_course_adds_its_words_ahead_of_ours(tmp_path, encoding):
    text = 'filler = "erm"\n[synonyms]\nknock = "rap,  tap out,"\n[asked]\nrules = "règles"'
    known = own(tmp_path, text, encoding)
    assert known.synonyms[0] == ["knock", "rap", "tap out"]
    assert known.filler[0] == "erm" and "the" in known.filler
    assert known.asked["rules"][0] == "règles" and "official rules" in known.asked["rules"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('filer = "erm"', '"filer" is not a setting'),
        ('synonyms = "rap"', '"synonyms" is not a setting'),
        ('filler = ["erm"]', '"filler" must be text in quotes'),
        ("[asked]\nrules = 3", '"rules" must be text in quotes'),
        ("filler = erm", "line 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(BookError, match=rf"search\.toml: .*{cause}"):
        own(tmp_path, text)


def test_only_words_that_the_hand_builder_reads_are_taken_for_cards(tmp_path):
    known = vocabulary(tmp_path, language_named("sr"))
    assert [known.ranks[word] for word in ("as", "kec", "pub", "desetka")] == list("AAJT")
    assert "srce" in known.suits
    assert not {"žaca", "troje", "1", "srce"} & set(known.ranks)
