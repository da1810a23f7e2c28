"""What the table says when a deal, a game or all of Hollywood is decided."""

from dataclasses import replace

import pytest

from ginlib import Match, Rules
from ginlib.course.table.game import Game
from ginlib.text.markup import walk
from tests.present.table.at_table import Seat, stacked

HOLLYWOOD = Rules(hollywood=True)


# Defenders' hands, by what the knocker of `stacked` scores against them.
LOSING = {14: "QH QS QD 2D 3D 4D 5S 3C 6C AC", 48: "KH KD QS 2S 2C 3D 3C AS AH 7D"}


def after(rules, *deals):
    """A table at the score of the last of these (player, points)."""
    *before, (winner, points) = deals
    deal = stacked(rules, dealer=LOSING[points], top="").play("take").play("knock KS").settle()
    match = Match.start(rules, 1, first_dealer=1 - winner, deal=deal)
    for line in before:
        match = replace(match, before=match.before.record(*line))
    table = Seat()
    table.presenter.saved.begin(Game(match, "simple"))
    return table


def won(player, *points):
    return [(player, each) for each in points]


def test_hollywood_announces_a_won_game_once():
    deals = [*won(0, 25, 9, 21, 17, 6, 10, 2), *won(1, 8, 20, 2, 5, 40, 11), (0, 14)]
    said = "You win game 1. Play goes on until all three games are won."
    assert after(HOLLYWOOD, *deals).status.endswith(said)
    assert "game 1" not in after(HOLLYWOOD, *deals, (1, 14)).status


def test_hollywoods_ending_says_that_games_decide_when_the_winner_has_fewer_points():
    theirs = won(1, 5, 1, 8, 7, 1, 6, 8, 4, 19, 5, 11, 11, 4)
    table = after(
        HOLLYWOOD, *theirs, *won(0, 9, 34, 18, 23, 6, 10, 11, 10, 8, 3, 1), *won(1, 1, 48)
    )
    assert table.status.endswith(
        "Steady wins game 3. You win, by 2 games to 1. "
        "Games won decide, not points. Final score: 912 to 1168."
    )
    assert "You 2 Steady 1 Games won" in table.text
    assert "Games won decide" in table.press("Final score").status


def test_a_winner_whom_the_bonuses_leave_behind_is_told_what_decides():
    table = after(Rules(game_bonus=0), *[(1, 10)] * 9, *won(0, 95, 14))
    assert table.status.endswith("149 to 270. Reaching 100 first decides, not the bonuses.")


def test_a_tie_that_scores_nothing_is_called_neither_void_nor_an_undercut():
    deal = stacked(Rules(tie_undercuts=False), dealer="7H 8H QH QS QD 2D 3D 4D 5D AC")
    table = Seat.dealt(deal).finish_deal()
    assert "A tie: nobody scores. Both have deadwood 1." in table.status
    assert "You 0 Steady 0" in table.text
    assert "Tie" in table.press("Menu").press("Score sheet").text
    assert "A tie" in table.press("Close").press("Menu").press("Step").choose("The result").status


NEARLY_GIN = "4H 5H 9S 9C 9D TC JC QC KC 2S"


@pytest.mark.parametrize(
    ("deal", "shown"),
    [
        (stacked(), "You win the deal 8 Steady − 1 You = 7 points"),
        (
            stacked(dealer="7H 8H QH QS QD 2D 3D 4D 5D AC"),
            "Undercut! Steady wins the deal 1 You − 1 Steady + 10 Undercut bonus = 10 points",
        ),
        (
            stacked(first=NEARLY_GIN, top=""),
            "Gin! You win the deal 20 Gin bonus + 23 Steady = 43 points",
        ),
        (
            stacked(
                Rules(spade_doubles=True), "4S 5S 9H 9C 9D TC JC QC AD KS", LOSING[48], "6S", ""
            ),
            "You win the deal ( 49 Steady − 1 You ) × 2 Spade = 96 points",
        ),
    ],
)
def test_the_sum_on_the_table_comes_to_the_deals_points(deal, shown):
    table = Seat.dealt(deal).finish_deal()
    (plaque,) = table.find(class_="gin-felt-plaque")
    pieces = [text for node in walk(plaque) for text in node.children if isinstance(text, str)]
    assert " ".join(pieces).split() == shown.split()
    assert f"= {table.match.deal.result.points} points" in shown


def test_a_game_ends_on_its_winner_and_one_tap_deals_another_like_it():
    table = after(rules := Rules(target=10), (1, 14)).press("Final score")
    assert "Steady wins the game" in table.text
    assert not table.find(data_from="prize")
    assert after(rules, (0, 14)).press("Final score").find(data_from="prize")
    game = table.press("Play again").presenter.game
    assert (game.match.rules, game.opponent, game.match.sheet.totals) == (rules, "simple", (0, 0))
