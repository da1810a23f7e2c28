"""A judgement question is asked only on a clear measurement, which travels with it."""

import json

import pytest

from ginlib import PRESETS
from ginlib.course import findings
from ginlib.course.classroom.hand_in import read_hand_in, write_hand_in_code
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.findings import OPPONENTS, Estimate, agreed
from ginlib.text.errors import Unreadable
from tests.course.classroom.simulated import an_assignment, simulated

POSITION = {
    "id": "test",
    "kind": "best-move",
    "cards": "3H 4H 5H 9S 9C 9D AC 2D 3S 4C QD",
    "turn": 2,
    "options": ["knock QD", "wait QD"],
}
STORED = findings.stored("positions")["positions"]


def measured(simple, waiter):
    figures = {"samples": 500, "simple": simple, "gin-waiter": waiter}
    return Exercise(POSITION | {"measured": figures})


def test_the_measurement_decides_and_is_shown():
    assert measured([9, 1], [5, 1]).solution == Answer(choice="knock QD")
    other = measured([-9, 1], [-5, 0.5])
    assert other.solution == Answer(choice="wait QD")
    assert "9.0\xa0±\xa02.0 points a deal against Steady" in str(other.working()[-1])
    assert "5.0\xa0±\xa01.0 against Patient" in str(other.working()[-1])


@pytest.mark.parametrize("waiter", [[-9, 1], [3.9, 1], [1.5, 0.1]])
def test_a_lead_that_is_small_or_depends_on_the_opponent_is_not_asked(waiter):
    with pytest.raises(Unreadable, match="clear margin"):
        measured([9, 1], waiter)


@pytest.mark.parametrize("waiter", [None, [9], [9, 0], ["9", 1], [float("nan"), 1], [True, 1], 9])
def test_damaged_figures_are_refused(waiter):
    with pytest.raises(Unreadable, match="damaged"):
        measured([9, 1], waiter)


def test_a_position_that_was_never_measured_is_refused():
    with pytest.raises(Unreadable, match="not been compared"):
        Exercise(POSITION)
    with pytest.raises(Unreadable, match="not been compared"):
        Exercise({**POSITION, **STORED[0]["position"], "rules": "straight"})


@pytest.mark.parametrize("option", ["knock 9S", "discard KS", "take", "wait", "fold QD"])
def test_a_move_that_cannot_be_played_is_refused(option):
    with pytest.raises(Unreadable, match="cannot be played"):
        Exercise(POSITION | {"options": ["knock QD", option]})


def test_it_is_marked_the_same_without_the_stored_results(monkeypatch):
    asked = [exercise_named(STORED[0]["id"]), generate_kind(1, "best-move", 1)]
    monkeypatch.delattr(findings, "stored")
    for exercise in asked:
        again = Exercise(json.loads(json.dumps(exercise.values())))
        assert again.solution == exercise.solution


def test_it_travels_whole_in_a_hand_in_under_other_rules(monkeypatch):
    assignment = an_assignment(skills=("strategy",), rules=PRESETS["modern"])
    code = write_hand_in_code(simulated(assignment, "Pupil 01"))
    monkeypatch.delattr(findings, "stored")
    judged = [each for each in read_hand_in(code).responses if each.exercise.kind == "best-move"]
    assert len(judged) == 5
    assert all(each.exercise.is_right(each.counted(assignment.marking)) for each in judged)


def test_every_stored_position_is_in_the_book_and_holds_with_boxes_counted_too():
    asked = [id for id in ids_in("strategy") if exercise_named(id).kind == "best-move"]
    assert [each["id"] for each in STORED] == asked
    for each in STORED:
        plain, boxes = (
            [Estimate(*each[figure][name], each[figure]["samples"]) for name in OPPONENTS]
            for figure in ("measured", "with_boxes")
        )
        assert agreed(boxes) == agreed(plain) != 0, each["id"]


def test_a_class_gets_other_suits_and_one_rule_set():
    dealt = [generate_kind(seed, "best-move", 2, "modern") for seed in range(30)]
    assert len({exercise.rules for exercise in dealt}) == 1
    assert len({exercise.values()["cards"] for exercise in dealt}) > 20
