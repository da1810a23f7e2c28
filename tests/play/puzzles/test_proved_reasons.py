"""`python -m tools.puzzles check` asks every puzzle for its reason. These are a sample."""

import pytest

import ginlib
from ginlib.play.analysis import analyse
from ginlib.play.coach.proved import AGAINST, reasons
from ginlib.play.puzzles import THEMES
from ginlib.rules.view import Standing
from tools.coach_check.brute_force import deadwood
from tools.coach_check.claims import Case, codes, is_true

SAMPLE = ginlib.puzzles()[::12]


def _coach_knocks_at_level(view):
    return analyse(view._replace(standing=Standing()), AGAINST).best.knocks


def _draws_left(view):
    return len(view.unseen) + len(view.opponent_holds) - 10 - 2


def _left_after(hand, card):
    return min(deadwood((hand | {card}) - {other}) for other in hand | {card})


def _give(case, hand, most):
    return {card for card in case.unseen if _left_after(hand, card) <= most}


OWN_CLAIMS = {
    "A knock on {left} wins": lambda c, said: (
        said["left"] == c.knock.left
        and said["knock"] - c.knock.left == said["gin"] + 20 == 100 - c.view.standing.own
    ),
    "To win the game you": lambda c, said: (
        c.view.standing.own + said["own"] == c.view.standing.opponent + said["other"] == 100
    ),
    "At 0–0 the coach would knock.": lambda c, _: _coach_knocks_at_level(c.view),
    "At 0–0 the coach would play on.": lambda c, _: not _coach_knocks_at_level(c.view),
    "Here an undercut would lose": lambda c, _: c.view.standing.opponent + 10 >= 100,
    "Only {n} more card": lambda c, said: said["n"] == _draws_left(c.view) > 0,
    "Waiting gives the opponent time": lambda c, _: c.best.knocks and _draws_left(c.view) > 0,
    "Without {card}": lambda c, said: (
        said["card"].code == c.other.thrown
        and all(_left_after(c.other.kept, card) for card in c.unseen | c.took)
    ),
    "{n} of the {unseen} unseen cards would give you gin": lambda c, said: (
        codes(said["cards"]) == _give(c, c.best.kept, 0)
        and (said["n"], said["unseen"]) == (len(said["cards"]), len(c.unseen))
    ),
    "If you draw, only": lambda c, said: (
        (said["n"], said["unseen"]) == (len(_give(c, c.hand, 10)), len(c.unseen))
    ),
}


def untrue(puzzle, right):
    view, analysis = puzzle.view, analyse(puzzle.view, AGAINST)
    case = Case(view, analysis.option(right), analysis.option(puzzle.trap))

    def holds(line):
        claims = [claim for start, claim in OWN_CLAIMS.items() if line.message.startswith(start)]
        return claims[0](case, line.values) if claims else is_true(line, case)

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
