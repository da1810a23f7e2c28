import pytest

from ginlib import GinError
from ginlib.play.analysis import analyse
from ginlib.present.core.presenter import Host
from ginlib.present.hand_reader.position import position
from ginlib.rules.cards import DECK, Cards
from ginlib.rules.moves import Verb
from ginlib.text.names import spoken
from tests.present.driver import Driver, text_of


def opened(host=None, **props):
    reader = Driver("hand-reader", host, **props)
    return reader, position(reader.presenter.seed, reader.presenter.opponent, 0)


def cells(driver):
    (table,) = driver.find("table", class_="gin-grid")
    found = [cell for row in table.children[0].children for cell in row.children]
    return dict(zip(DECK, (text_of(cell).strip() for cell in found), strict=True))


def marks(reader):
    return [each.attributes["data-card"] for each in reader.find("button", aria_pressed="true")]


@pytest.mark.parametrize("opponent", ["beginner", "simple", "expert"])
def test_the_turns_that_are_told_are_those_that_were_played(opponent):
    for number in range(4):
        view, turns, hand = position("test", opponent, number)
        theirs = [event for event in view.history if event.seat != view.seat and event.card]
        told = [
            each for turn in turns for each in ((turn.took, turn.upcard), (False, turn.discard))
        ]
        assert told == [(event.verb is Verb.TAKE, event.card) for event in theirs]
        assert view.opponent_holds and {*hand} <= {*view.unseen, *view.opponent_holds}


def test_only_unseen_cards_can_be_marked_and_the_others_say_where_they_are():
    reader, posed = opened()
    offered = [each.attributes.get("data-card") for each in reader.find("button")]
    assert Cards(filter(None, offered)) == posed.view.unseen
    grid = cells(reader)
    assert all(grid[card].endswith("yours") for card in posed.view.hand)
    assert all(grid[card].endswith("taken") for card in posed.view.opponent_holds)
    assert grid[posed.turns[-1].discard].endswith("discarded")
    assert "%" not in reader.text and "in the other hand" not in reader.text


def test_a_guess_is_set_beside_the_coachs_chances_and_the_real_hand():
    reader, posed = opened(opponent="expert")
    guess = Cards([*posed.hidden[:2], posed.view.unseen.without(posed.hand)[0]])
    reader.tap(str(guess)).press("Show the hand")
    assert "Right guesses: 2 of 3." in reader.status
    assert f"luck gets {3 * len(posed.hidden) / len(posed.view.unseen):.1f} " in reader.status
    grid = cells(reader)
    for card, chance in analyse(posed.view, "expert").holds.items():
        name, stated, *facts = grid[card].strip("[]").split(", ")
        assert name == str(spoken(card.code))
        assert abs(int(stated.strip("<>%")) - 100 * chance) <= 1
        assert ("in the other hand" in facts) == (card in posed.hand)
        assert ("your guess" in facts) == (card in guess)


def test_no_guess_and_too_large_a_guess_are_refused_and_nothing_is_lost():
    reader, posed = opened()
    assert "Tap some cards" in reader.press("Show the hand").status
    reader.tap(str(Cards(posed.view.unseen[:11]))).press("Show the hand")
    assert f"Keep at most {len(posed.hidden)}" in reader.status and len(marks(reader)) == 11


def test_a_reload_keeps_the_guess_and_a_stale_tap_changes_nothing():
    host = Host()
    reader, posed = opened(host)
    first, second = map(str, posed.hidden[:2])
    (stale,) = reader.tap(first).find("button", data_card=second)
    assert marks(Driver("hand-reader", host)) == [first]
    assert marks(Driver("hand-reader", host, opponent="expert")) == []
    (another,) = reader.press("Show the hand").find("button", data_key="on")
    assert "1 of 1" in Driver("hand-reader", host).use(stale).status
    before = cells(reader.use(another))
    assert cells(reader.use(another).use(stale)) == before and marks(reader) == []
    assert before != cells(Driver("hand-reader"))


def test_an_unknown_opponent_is_refused():
    with pytest.raises(GinError, match="beginner, simple, expert"):
        Driver("hand-reader", opponent="person")
