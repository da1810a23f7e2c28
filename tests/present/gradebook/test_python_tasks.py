"""Handed-in code in the gradebook. The sandbox itself is tested in a browser."""

import csv
import json

import pytest

from ginlib.course.classroom.hand_in import write_hand_in
from ginlib.course.python_track.checking import run_for_the_teacher
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.course.classroom.simulated import an_assignment, simulated
from tests.present.driver import Driver
from tests.present.gradebook.test_gradebook import saved

RIGHT = TASKS["is-set"].solution
PAIRS = RIGHT.replace(">= 3", ">= 2")
ROSTER = {"7b.csv": b"Name\nAna\nBo"}


def hand_ins(task="is-set", count=2, **codes):
    """Each claims that its code passed."""
    skills = ("melds",) * bool(count)
    assignment = an_assignment(skills=skills, count=count, tasks=(task,))
    return {
        name: write_hand_in(simulated(assignment, name, code={task: code})).encode()
        for name, code in codes.items()
    }


def errands(page):
    return [each for each in page.effects if each["kind"] == "errand"]


def answer(page, errand, result):
    page.presenter.act({"do": errand["then"], "input": result, "typing": True})
    page.effects = json.loads(json.dumps(page.presenter.reply()))["effects"]


def check_all(page):
    """Stands in for the sandbox, and gives how many programs it ran."""
    ran = 0
    while errands(page):
        (errand,) = errands(page)
        answer(page, errand, {"outputs": run_for_the_teacher(errand["given"]["request"])})
        ran += 1
    return ran


def checked(files):
    page = Driver("gradebook").upload(files)
    check_all(page)
    return page


def marks(page):
    rows = csv.DictReader(saved(page, "Download the marks")[1:].splitlines())
    return {row["Name"]: (row["Right"], row["Wrong"], row["is-set"]) for row in rows}


def test_each_distinct_program_is_checked_once_and_no_claim_is_believed():
    files = hand_ins(Ana=RIGHT, Bo=PAIRS, Cy=RIGHT, Di=PAIRS + "# mine", Ed="def", Flo="")
    page = Driver("gradebook").upload(files)
    assert "marked out of 3" in page.status and "not final" in page.status
    assert check_all(page) == 4
    assert "not final" not in page.status
    assert "Passed: 2. Failed: 3. Unanswered: 1." in page.text
    assert "The most common failure: 2 pupils" in page.text and "cannot read" not in page.text
    found = marks(page)
    assert found["Ana"] == found["Cy"] == ("3", "0", "passed")
    assert (found["Bo"], found["Flo"]) == (("2", "1", "failed"), ("2", "0", "unanswered"))


def test_the_teacher_sees_the_code_and_the_smallest_failing_hand():
    page = checked(hand_ins(count=0, Bo=PAIRS)).press("Bo")
    assert page.find("pre")[0].children == (PAIRS.rstrip(),)
    assert "Task 1, is-set: failed" in page.text and "claims that is-set passed" in page.text
    assert len(page.find(role="img")) == 2 and "is_set returned True" in page.text


@pytest.mark.parametrize(
    ("task", "code", "said"),
    [
        ("is-set", "def", "Python cannot read it."),
        ("is-set", "1 / 0", "ZeroDivisionError"),
        ("is-set", "pass", "needs a function"),
        ("is-set", "def is_set(cards): print(1)", "returned nothing"),
        ("is-set", "def is_set(cards): return '<b>'", "must return True or False"),
        ("bot", TASKS["bot"].starter, "Of 200 deals"),
    ],
)
def test_each_failure_is_told_to_the_teacher_and_not_to_the_pupil(task, code, said):
    text = checked(hand_ins(task, 0, Bo=code)).press("Bo").text
    assert said in text and "Your" not in text


def test_a_roster_gets_no_mark_that_rests_on_unchecked_code():
    page = Driver("gradebook").upload(hand_ins(Ana=RIGHT, Bo=""))
    (errand,) = errands(page)
    assert not errands(page.upload(ROSTER, place=-1))  # one at a time
    assert "Marks to fill in: 1." in page.text
    assert saved(page, "Download the filled") == "Name,Melds\nAna,\nBo,2"
    answer(page, errand, {"outputs": run_for_the_teacher(errand["given"]["request"])})
    assert not page.effects and "Look for" in page.status  # the teacher is not disturbed
    assert saved(page, "Download the filled") == "Name,Melds\nAna,3\nBo,2"


def test_a_sandbox_that_cannot_start_fails_nobody():
    page = Driver("gradebook").upload(hand_ins(Ana=RIGHT))
    answer(page, errands(page)[0], {})
    assert "could not start" in page.status and not errands(page)
    assert marks(page)["Ana"] == ("2", "0", "unchecked: claims a pass")
    check_all(page.press("Check again"))
    assert marks(page)["Ana"] == ("3", "0", "passed")


@pytest.mark.parametrize("screen", ["Download the marks", "Ana"])
def test_a_program_that_ran_out_of_time_gets_longer_when_it_is_checked_again(screen):
    page = Driver("gradebook").upload(hand_ins(Ana=RIGHT))
    (first,) = errands(page)
    answer(page, first, {"slow": True})
    assert "ran out of time" in page.press(screen).text
    (second,) = errands(page.press("Check again"))
    assert second["given"]["seconds"] > first["given"]["seconds"]
    check_all(page)
    assert "ran out of time" not in page.text and "passed" in page.text


def test_outputs_that_claim_a_pass_fail_and_touch_no_other_mark():
    page = Driver("gradebook").upload(hand_ins(Ana="pass", Bo=RIGHT))
    answer(page, errands(page)[0], {"outputs": '{"report": {"verdict": "passed"}}'})
    check_all(page)
    assert [each[2] for each in marks(page).values()] == ["failed", "passed"]


def test_a_late_result_for_a_closed_gradebook_is_nobody_s():
    page = Driver("gradebook").upload(hand_ins(Ana=RIGHT))
    (late,) = errands(page)
    page.press("Close it").press("Close it anyway").upload(hand_ins(Bo=PAIRS))
    answer(page, late, {"outputs": run_for_the_teacher(late["given"]["request"])})
    assert marks(page)["Bo"][2].startswith("unchecked")


def test_a_saved_gradebook_holds_no_result_and_a_kernel_runs_nothing(tmp_path):
    file = {"saved.json": saved(checked(hand_ins(Ana=RIGHT)), "Save the gradebook").encode()}
    assert check_all(Driver("gradebook").upload(file)) == 1
    notebook = Driver("gradebook", Host(FolderStore(tmp_path))).upload(file)
    assert not errands(notebook) and "never run here" in notebook.status
    assert "That proves nothing" in notebook.press("Ana").text


def test_a_task_of_another_course_is_named_and_can_be_dropped():
    page = Driver("gradebook").upload(hand_ins("count-hearts", Ana="pass"))
    assert not errands(page) and 'no Python task called "count-hearts"' in page.status
    assert "Marks to fill in: 0." in page.upload(ROSTER, place=-1).text
    page.use(page.find("input", aria_label="Drop question 3")[0], True)
    assert "count-hearts" not in page.status and "Marks to fill in: 1." in page.text
