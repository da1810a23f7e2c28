"""What the table asks the view to drag and to move."""

import json
from collections import Counter

import pytest

from ginlib import Deal
from tests.present.table.at_table import Seat


def moves(table):
    return [str(move) for move in table.match.deal.moves]


def lit(table, dragged):
    return table.find(data_drag=dragged)[0].attributes["data-fits"].split()


def place(table, card, to):
    action = json.loads(table.find(data_key="hand")[0].attributes["data-sort"])
    table.presenter.act({"do": [*action, card, to]})
    return table


def test_cards_are_dragged_to_take_discard_draw_and_knock():
    table = Seat.dealt().drag("take", data_key="hand").drag("KS", data_key="discards").wait()
    table.drag("draw", data_key="hand").drag("KD", data_key="action-2")
    assert moves(table) == ["take", "discard KS", "draw", "discard 8H", "draw", "knock KD"]


def test_only_legal_targets_light_up_and_a_wrong_drop_names_the_rule():
    table = Seat.dealt()
    assert (lit(table, "take"), lit(table, "draw"), lit(table, "KS")) == (["hand"], [], [])
    assert "nobody draws from the stock" in table.drag("draw", data_key="hand").status
    table.drag("take", data_key="discards")
    assert moves(table) == []
    table.press("Take")
    assert [lit(table, card) for card in ("6H", "4H", "KS")] == [
        [],
        ["discards"],
        ["discards", "action-2"],
    ]
    assert "just taken" in table.drag("6H", data_key="discards").status
    assert "leaves 22" in table.drag("4H", data_key="action-2").status
    assert moves(table) == ["take"]


def test_the_defender_drags_cards_onto_the_knockers_melds():
    table = Seat.dealt(dealer=0).wait()
    assert (lit(table, "7H"), lit(table, "8H")) == (["meld-0"], [])
    before = moves(table)
    table.drag("7H", data_key="meld-1").drag("7H", class_="gin-felt-meld gin-felt-deadwood")
    assert moves(table) == before
    table.drag("7H", data_key="meld-0").drag("8H", data_key="meld-0")
    assert [off.card.code for off in table.match.view(0).laid_off] == ["7H", "8H"]


def test_a_card_dragged_along_the_hand_stays_there_and_its_place_is_spoken():
    table = place(Seat.dealt(), "KS", "9S")
    assert table.hand.startswith("KS 9S")
    assert "king of spades is now card 1 of 10" in table.status
    assert Seat(table.host).hand == table.hand


@pytest.mark.parametrize("opponent", ["simple", "person"])
def test_each_traveller_has_its_own_name_and_starts_somewhere(opponent):
    table, before = Seat.dealt(Deal.shuffled("pagat", seed=5), opponent=opponent), set()
    while True:
        nodes = [node.attributes for node in table.find()]
        names = Counter(each["data-travel"] for each in nodes if "data-travel" in each)
        assert max(names.values()) == 1
        if opponent == "simple":
            new = [each for each in nodes if each.get("data-travel") not in before]
            assert {each["data-from"] for each in new if "data-from" in each} <= {*before, *names}
        before = set(names)
        if table.match.deal.result:
            break
        due = [node for node in table.find() if "data-after" in node.attributes]
        table.use(due[0]) if due else table.move()
    assert len(moves(table)) > 10
