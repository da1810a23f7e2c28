import json
import sys
from pathlib import Path

import pytest

from ginlib.cli import main
from ginlib.play.arena import Comparison, Pair
from ginlib.rules.scoring import Line

RANDOM_BOT = "import random\ndef choose(view):\n    return str(random.choice(view.legal_moves()))"
SIMPLE_HEIR = "from ginlib.play.bots.simple import Simple\nclass Mine(Simple): pass\n"


@pytest.fixture
def arena(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(*words, source=None, encoding="utf-8"):
        if source is not None:
            (tmp_path / "my bot.py").write_text(source, encoding=encoding)
        words = [word.replace("MINE", str(tmp_path / "my bot.py")) for word in words]
        return main(["arena", "--games", "4", "--jobs", "1", *words]), *capsys.readouterr()

    return run


def test_a_bot_against_itself_wins_exactly_half_since_the_seats_are_swapped(arena):
    status, out, _ = arena("MINE", "simple", "--games", "9", source=SIMPLE_HEIR, encoding="utf-16")
    assert status == 0
    assert "won 5 of 10 games against simple: 50.0%" in out
    assert "do not show which bot is better" in out


def test_the_result_is_the_same_on_any_number_of_cores(arena):
    one, two = (
        arena("MINE", "simple", "--json", "--jobs", jobs, source=RANDOM_BOT)[1] for jobs in "12"
    )
    assert one == two
    assert json.loads(one)["won"] == [0, 4]


def test_a_terminal_gets_a_progress_bar(arena, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "] 2/4" in arena("simple", "beginner", "--rules", "EAAI")[2]


def test_two_bots_that_never_knock_are_stopped(arena):
    source = "def choose(view):\n    return {'draw': 'take', 'offer': 'take'}.get(view.phase, "
    source += "f'discard {view.taken}')"
    out = arena("MINE", "MINE", "--rules", "gra", "--games", "2", source=source)[1]
    assert "2 games were stopped" in out


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(view)\n", "failed on line 1. SyntaxError"),
        ("def choose(view):\n    return view.hnad", "failed on line 2. AttributeError"),
        ("def choose(view):\n    return 'draw'", 'chose "draw" in the phase "offer"'),
        ("def choose(view):\n    pass", 'Cannot read "None" as a move'),
        ("x = 1", "has no bot"),
        (SIMPLE_HEIR + "class Other(Mine): pass", "my bot.py:Other"),
        (None, "my bot.py"),
    ],
)
def test_a_fault_in_a_pupils_bot_is_named(arena, source, message):
    status, out, error = arena("MINE", "simple", source=source)
    assert (status, out) == (2, "")
    assert message in error


def test_a_fault_in_another_process_is_named_too(arena):
    status, _, error = arena("MINE", "simple", "--jobs", "2", source="def choose(view): 1 / 0")
    assert (status, "ZeroDivisionError" in error) == (2, True)


@pytest.mark.parametrize("words", [["--games", "0"], ["--jobs", "0"], ["--rules", "poker"]])
def test_a_bad_option_is_refused(arena, words):
    assert arena("simple", "simple", *words)[0] == 2


def test_openspiels_bot_can_enter(arena):
    theirs = Path(__file__).parents[2] / "benchmarks/openspiel_bot.py"
    assert json.loads(arena(str(theirs), "beginner", "--json")[1])["won"][0] >= 3


def test_the_interval_of_independent_games_is_the_usual_one():
    lines = (Line(0, 10, "knock"),)
    pairs = [(0, 0)] * 490 + [(0, 1)] * 420 + [(1, 1)] * 90
    share = Comparison(tuple(Pair(winners, lines) for winners in pairs)).games_won()
    assert share == pytest.approx((0.7, 0.68, 0.72), abs=0.002)
