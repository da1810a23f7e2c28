import pytest

from ginlib import parse_cards
from ginlib.rules.cards import DECK
from tests.present.driver import text_of
from tests.present.table.at_table import Seat, stacked


@pytest.mark.parametrize("level", ["Beginner", "Steady", "Expert"])
def test_each_level_plays_a_deal_to_its_end(level, monkeypatch):
    monkeypatch.setattr("ginlib.present.table.presenter.fresh_seed", lambda: "levels")
    table = Seat().press(level).choose("One deal").press("Deal the cards").finish_deal()
    assert table.match.deal.result
    assert "New game" in table.text


def test_a_hint_gives_the_move_with_its_reasons_and_makes_no_move():
    table = Seat.dealt().press("Hint")
    assert table.status.startswith("The coach would take [6 of hearts].")
    assert not table.match.deal.moves
    assert "offered the first upcard" in table.press("Hint").status
    assert "undercut is under 5%" in table.press("Take").press("Hint").status
    assert str(table.press("Knock").match.deal.moves[-1]) == "knock KS"


@pytest.mark.parametrize(
    ("opponent", "said"), [("beginner", "this opponent"), ("person", "a capable player")]
)
def test_hints_and_reviews_know_who_the_opponent_is(opponent, said):
    table = Seat.dealt(opponent=opponent, names=("Ana", "Ben"))
    if opponent == "person":
        table.press("I am Ana: show my cards")
    assert f"Against {said}, the chance" in table.press("Take").press("Hint").status
    table.press("Knock").finish_deal().press("Review").wait()
    assert {each.analysis.against for each in table.presenter.review.verdicts} == {opponent}


def test_there_is_no_hint_out_of_turn_and_none_when_the_move_is_forced():
    table = Seat.dealt(stacked(upcard="KH")).press("Pass")
    assert "other player's turn" in table.press("Hint").status
    assert "no other move" in table.wait().press("Hint").status


def test_the_review_comes_in_steps_and_a_mistake_can_be_played_again():
    table = Seat.dealt(stacked(dealer="7H 8S QH JS KH 2D 3D 8D 5S 3C")).press("Take")
    table.tap("9S").press("Discard").finish_deal().press("Review")
    assert table.find("progress")
    text = table.wait().text
    assert "Played: Discard [9 of spades]. The coach would" in text
    assert "Discarding [9 of spades] breaks the meld" in text
    assert "Discard [9 of spades] (breaks a meld)" in text
    assert "Every decision" in text
    score = table.match.sheet
    table.press("Play again from here")
    assert [str(move) for move in table.match.deal.moves] == ["take"]
    assert table.finish_deal().press("Back to the game").match.sheet == score


def test_a_review_shows_the_other_hand_as_it_was_at_each_turn():
    table = Seat.dealt(stacked(dealer="7H 8S QH JS KH 2D 3D 8D 5S 3C")).press("Take")
    table.tap("9S").press("Discard").finish_deal().press("Review").wait()

    def shown():
        (grid,) = table.find("table", class_="gin-grid")
        cells = [text_of(cell) for row in grid.children[0].children for cell in row.children]
        theirs = ("in the other hand", "taken")
        return {c for c, cell in zip(DECK, cells, strict=True) if any(w in cell for w in theirs)}

    assert not table.find("table", class_="gin-grid")
    table.press("Read the other hand")
    deal, last = table.match.deal, table.presenter.review.decisions[-1]
    assert last.turn > 1 and shown() == {*deal.after(last.count).hands[1]}
    table.choose("Turn 1")
    assert shown() == {*parse_cards("7H 8S QH JS KH 2D 3D 8D 5S 3C")}
    (switch,) = table.find(data_key="other-hand")  # by its key it keeps the focus
    assert not table.use(switch).find("table", class_="gin-grid")
    assert table.find(data_key="other-hand", aria_pressed="false")


def test_the_review_mentions_missed_layoffs():
    table = Seat.dealt(dealer=0).wait().press("Done").press("Finish anyway").finish_deal()
    assert "would have left 8" in table.press("Review").wait().status


def test_each_of_two_people_gets_a_review():
    table = Seat.dealt(opponent="person", names=("Ana", "Ben")).finish_deal().press("Review")
    assert "Knock, discarding" in table.wait().text
    assert "no choice to make" in table.press("Review Ben").wait().status
