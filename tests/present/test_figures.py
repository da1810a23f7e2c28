import pytest

from ginlib import PRESETS, SOURCES, AgainstTheRules
from ginlib.present import figures
from ginlib.rules.deal import Deal
from ginlib.rules.fields import FIELDS
from ginlib.text.markup import walk

DEAL = Deal.stacked("4S 5S 6S 9H 9C 2D 3H 7C JD KC", "AH 2C 5H 6D 8S 8D TC JS QH KD", "9D")


def text(node):
    return node if isinstance(node, str) else "".join(map(text, node.children))


def having(figure, style):
    return [n for n in walk(figure.draw()) if style in n.attributes.get("class", "").split()]


def rows(figure):
    found = [node for node in walk(figure.draw()) if node.tag == "tr"]
    return [[text(cell).strip() for cell in row.children] for row in found]


def test_each_card_stands_over_its_value():
    captions = [text(each.children[1]) for each in having(figures.values(), "gin-captioned")]
    assert " ".join(captions) == "1 2 3 4 5 6 7 8 9 10 10 10 10"


def test_each_suit_stands_over_its_name():
    for card, name in (each.children for each in having(figures.suits(), "gin-captioned")):
        assert card.attributes["aria-label"] == f"8 of {text(name)}"


def test_groups_are_labelled_by_the_rules():
    figure = figures.melds_or_not("9S 9H 9D", "AH 2H 3H", "QH KH AH")
    assert [text(label) for label in having(figure, "gin-label")] == ["Set", "Run", "Not a meld"]


def test_a_hand_cannot_be_drawn_with_a_meld_that_is_none():
    with pytest.raises(AgainstTheRules, match="ace is low"):
        figures.laid_out("QH KH AH 2C", "QH KH AH")


def test_the_table_shows_only_your_hand_and_the_upcard():
    figure = figures.table(DEAL)
    assert len(having(figure, "gin-rank")) == 11
    assert [text(label) for label in having(figure, "gin-label")] == ["Stock: 31 cards", "Upcard"]
    assert not having(figure, "gin-marked")


def test_the_card_just_picked_up_stands_out():
    figure = figures.table(DEAL.play("take"))
    assert [n.attributes["aria-label"] for n in having(figure, "gin-marked")] == [
        "9 of diamonds, marked"
    ]
    assert "No upcard" in text(figure.draw())


def test_an_assumed_value_says_so_beside_a_sourced_one():
    assert rows(figures.side_by_side(["pagat", "gra", "modern"], ["gin_bonus"])) == [
        ["Rule", "Pagat", "GRA", "Modern"],
        ["Gin bonus", "20 points", "25 points (assumed)", "25 points"],
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_value_names_its_source_or_is_assumed(preset):
    origins = {label: origin for label, _, origin in rows(figures.provenance(preset))}
    for field, source in SOURCES[preset].items():
        assert origins[str(FIELDS[field].label)].startswith(source.name or "Assumed")


def test_a_variant_lists_only_what_it_changes():
    assert rows(figures.provenance("straight", base="pagat"))[1:] == [
        ["Knock limit", "Gin only", "Rummy Rulebook"]
    ]


def test_a_figure_brings_its_styles_to_a_notebook():
    assert ".gin-captioned" in figures.ranks()._repr_html_()
