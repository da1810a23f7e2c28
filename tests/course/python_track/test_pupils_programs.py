from dataclasses import replace
from textwrap import indent

import pytest

from ginlib import parse_cards
from ginlib.course.python_track.checking import check_source
from ginlib.course.python_track.functions import LEAST_DEADWOOD
from ginlib.course.python_track.outputs import Outputs, judged
from ginlib.course.python_track.tasks import TASKS
from tests.course.python_track.programs import RIGHT, RIGHT_BOTS, WRONG, WRONG_BOTS

TOOLS = "from ginlib.course.toolbox import *\nfrom itertools import combinations\n"


def each(programs):
    return pytest.mark.parametrize(
        ("id", "body"),
        [
            pytest.param(id, body, id=f"{id}: {idea}")
            for id, bodies in programs.items()
            for idea, body in bodies.items()
        ],
    )


def on_both_sides(task, source):
    """The pupil's report. The teacher's, from the outputs alone, must be the same."""
    outputs = Outputs()
    report = check_source(task, source, outputs)
    assert judged(task, outputs.text(report)) == replace(report, printed="")
    return report


def checked(id, body):
    (function,) = TASKS[id].functions
    head = f"def {function.name}({', '.join(function.parameters)}):\n"
    return on_both_sides(TASKS[id], TOOLS + head + indent(body, "    "))


def bot_with(old, new):
    assert old in TASKS["bot"].solution
    return on_both_sides(TASKS["bot"], TASKS["bot"].solution.replace(old, new))


def test_every_task_is_tried_with_wrong_programs_and_with_another_right_one():
    assert {*WRONG, "bot"} == {*RIGHT, "bot"} == set(TASKS)


@each(WRONG)
def test_a_plausible_wrong_program_is_caught(id, body):
    report = checked(id, body)
    assert report.verdict == "wrong" or (report.kind, report.case) == ("IndexError", ((),))


@each(RIGHT)
def test_another_right_program_passes(id, body):
    assert checked(id, body).verdict == "passed"


@pytest.mark.parametrize("change", WRONG_BOTS.values(), ids=WRONG_BOTS)
def test_a_bot_with_a_senseless_decision_is_outplayed(change):
    assert bot_with(*change).verdict == "outplayed"


@pytest.mark.parametrize("change", RIGHT_BOTS.values(), ids=RIGHT_BOTS)
def test_another_sensible_bot_passes(change):
    assert bot_with(*change).verdict == "passed"


def test_least_deadwood_must_find_a_third_meld():
    hand = parse_cards("3H 4H 5H 9S 9C 9D JC QC KC 2D")
    assert (hand,) in LEAST_DEADWOOD.cases
    assert LEAST_DEADWOOD.answers(hand) == [2]
    assert len(checked("least-deadwood", WRONG["least-deadwood"]["at most two melds"]).case[0]) == 9
