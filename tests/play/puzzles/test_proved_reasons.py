"""`python -m tools.puzzles check` asks every puzzle for its reason. These are a sample."""

import pytest

import ginlib
from ginlib.play.analysis import analyse
from ginlib.play.coach.proved import AGAINST, reasons
from ginlib.play.puzzles import THEMES
from ginlib.rules.view import Standing
from tools.coach_check.brute_force import deadwood
from tools.coach_check.claims import Case, is_true

SAMPLE = ginlib.puzzles()[::12]


def _coach_knocks_at_level(view):
    return analyse(view._replace(standing=Standing()), AGAINST).best.knocks


def _draws_left(view):
    return len(view.unseen) + len(view.opponent_holds) - 10 - 2


OWN_CLAIMS = {
    "To win the game": lambda view, said: (
        view.standing.own + said["own"] == view.standing.opponent + said["other"] == 100
    ),
    "At 0–0 the coach would knock.": lambda view, _: _coach_knocks_at_level(view),
    "At 0–0 the coach would play on.": lambda view, _: not _coach_knocks_at_level(view),
    "Here an undercut would lose": lambda view, _: view.standing.opponent + 10 >= 100,
    "Only {n} more card": lambda view, said: said["n"] == _draws_left(view) > 0,
    "Waiting gives the opponent time": lambda view, _: _draws_left(view) > 0,
}


def untrue(puzzle, right):
    view, analysis = puzzle.view, analyse(puzzle.view, AGAINST)
    case = Case(view, analysis.option(right), analysis.option(puzzle.trap))

    def holds(line):
        if line.message.startswith("Gin would take"):
            hands = (case.other.kept | {card} for card in case.unseen | case.took)
            return all(deadwood(hand - {card}) for hand in hands for card in hand)
        claims = [claim for start, claim in OWN_CLAIMS.items() if line.message.startswith(start)]
        return claims[0](view, line.values) if claims else is_true(line, case)

    lines = reasons(view, right, puzzle.trap)
    return [str(line) for line in lines if not holds(line)] if lines else ["no reason"]


def told(puzzle, **changes):
    return " ".join(map(str, reasons(puzzle.view._replace(**changes), puzzle.best[0], puzzle.trap)))


def test_each_right_move_has_reasons_that_the_cards_bear_out():
    assert {each.theme for each in SAMPLE} == set(THEMES)
    for each in SAMPLE:
        for move in each.best:
            assert untrue(each, move) == [], each


@pytest.mark.parametrize(
    ("theme", "words"),
    [("keep", "Keep "), ("safe", "The opponent took"), ("end", "void"), ("score", "At 0–0")],
)
def test_the_reasons_speak_of_the_theme(theme, words):
    assert [each for each in SAMPLE if each.theme == theme and words not in told(each)] == []


def test_the_score_is_given_as_a_reason_only_where_it_turns_the_choice():
    waits = next(p for p in ginlib.puzzles() if p.theme == "score" and p.trap.verb == "knock")
    assert "At 0–0 the coach would knock." in told(waits)
    assert "0–0" not in told(waits, standing=Standing())
    assert "0–0" not in told(waits, rules=ginlib.PRESETS["hollywood"])
    plain = next(p for p in ginlib.puzzles() if p.theme == "knock")
    assert "0–0" not in told(plain, standing=Standing(1, 1))
