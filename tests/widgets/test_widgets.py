import json

import ipywidgets
import pytest

from ginlib import PRESETS, GinError, parse_cards
from ginlib.widgets import HandBuilder, Showdown


def test_cards_is_a_trait_that_python_can_read_set_and_observe():
    builder, seen = HandBuilder(cards="7♣ 8♣"), []
    builder.observe(lambda change: seen.append(change.new), "cards")
    builder.cards = parse_cards("dama herc")
    assert "queen of hearts" in builder._view
    builder._receive(builder, {"from": "a view", "message": {"do": ["pick", "AS"]}}, [])
    assert seen == ["QH", "QH AS"]
    assert ipywidgets.VBox([builder]).children[0].cards == "QH AS"


def test_setting_impossible_cards_is_refused_and_keeps_the_hand():
    builder = HandBuilder("7C")
    with pytest.raises(GinError, match="twice"):
        builder.cards = "8C 8C"
    assert builder.cards == "7C"


def test_without_the_extension_a_cell_shows_the_cards_and_what_to_install():
    data, _ = HandBuilder("QH")._repr_mimebundle_()
    assert 'aria-label="queen of hearts"' in data["text/html"]
    assert "pip install ipywidgets anywidget" in data["text/html"]
    assert data["text/plain"] == "HandBuilder(cards='QH')"


def test_only_the_live_widget_answers_to_the_pages_selectors():
    html = HandBuilder("QH")._repr_mimebundle_()[0]["text/html"]
    assert "queen of hearts" in html
    assert [hook for hook in ("data-ginlib", "data-card", '"status"') if hook in html] == []


def test_a_page_carries_props_that_open_the_same_widget():
    knocker, defender = "AS 2S 3S 4S 7C 7D 7H TC JC QC 9C", "5S 6S KC 2H 3H 4H 9D TD JD 8H"
    widget = Showdown(parse_cards(knocker), defender, PRESETS["modern"], start_at_score=True)
    props = json.loads(widget.prerender().attributes["data-props"])
    assert "Big gin: 60" in Showdown(**props)._view
