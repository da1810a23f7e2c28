import pytest

from ginlib import PRESETS, GinError
from tests.present.driver import Driver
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
    assert "Every decision" in text
    score = table.match.sheet
    table.press("Play again from here")
    assert [str(move) for move in table.match.deal.moves] == ["take"]
    assert table.finish_deal().press("Back to the game").match.sheet == score


def test_the_review_mentions_missed_layoffs():
    table = Seat.dealt(dealer=0).wait().press("Done").press("Finish anyway").finish_deal()
    assert "would have left 8" in table.press("Review").wait().status


def test_each_of_two_people_gets_a_review():
    table = Seat.dealt(opponent="person", names=("Ana", "Ben")).finish_deal().press("Review")
    assert "Knock, discarding" in table.wait().text
    assert "no choice to make" in table.press("Review Ben").wait().status


MELDS = "4H 5H 6H 9S 9C 9D TC JC QC"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"cards": f"{MELDS} AD KS", "stock": "28"}, "knock on 1 is undercut is under 5%"),
        ({"cards": f"{MELDS} ace of diamonds", "stock": " ２８ "}, "knock on 1 is undercut"),
        ({"cards": f"{MELDS} KD", "stock": "14"}, "Play on."),
        ({"cards": f"{MELDS} KC 2S"}, "go gin, discarding [2 of spades]"),
        ({"cards": "4H 5H 7H 9S 9C 9D TC JC QC AD KS"}, "deadwood 17 is over the limit of 10"),
        ({"cards": f"{MELDS} KD 2S", "taken": "KD"}, "knock on 10"),
        ({"cards": "7C 8C"}, "That is 2 cards"),
        ({"stock": ""}, "A guess will do"),
        ({"stock": "many"}, '"many" is not a whole number'),
        ({"stock": "40"}, "from 2 to 31"),
        ({"opponent_took": "4H"}, "twice"),
        ({"own_score": "100"}, "from 0 to 99"),
        ({"rules": str(list(PRESETS).index("gra"))}, "Say which card"),
        ({"rules": str(list(PRESETS).index("gra")), "upcard": "2S"}, "over the limit of 2"),
    ],
)
def test_the_knock_advisor_reads_a_typed_position(typed, said):
    assert said in Driver("knock-advisor").submit(**typed).status


def test_the_knock_advisor_refuses_to_open_on_an_impossible_position():
    with pytest.raises(GinError, match="twice"):
        Driver("knock-advisor", cards=f"{MELDS} 4H")
