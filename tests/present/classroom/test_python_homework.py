import json
from dataclasses import replace

import pytest

from ginlib import PRESETS, widgets
from ginlib.course.classroom.hand_in import Program, read_hand_in
from ginlib.course.python_track.checking import handle
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.classroom import links
from ginlib.present.core.presenter import Host
from tests.course.classroom.simulated import an_assignment
from tests.present.classroom.pupil import answer_rightly
from tests.present.classroom.test_assignment import downloaded, opened, started
from tests.present.classroom.test_set_work import made, reloaded
from tests.present.driver import Driver

ALONE = an_assignment(skills=(), count=0, tasks=("is-set", "is-run"))
RIGHT, WRONG = TASKS["is-set"].solution, "def is_set(cards):\n    return True\n"


def shown(pupil):
    return pupil.find("textarea")[0].attributes["value"]


def write(pupil, code):
    action = json.loads(pupil.find("textarea")[0].attributes["data-code"])
    pupil.presenter.act({"do": action, "input": code})
    return pupil


def finish(pupil, run):
    pupil.presenter.act({"do": run["then"], "input": json.loads(handle(run["text"]))})
    return pupil


def check(pupil):
    return finish(pupil, *pupil.press("Check").effects)


def handed_in(pupil):
    return read_hand_in(downloaded(pupil.press("Hand in"))).programs


def test_tasks_are_set_alone_or_with_questions_and_do_not_stay_for_the_next():
    teacher = reloaded(Driver("set-work").press("is_run").press("is_set"))
    assert teacher.status == "2 Python tasks."
    work = made(teacher)
    assert (work.title, work.length, work.tasks) == ("Python: is_set, is_run", 0, ALONE.tasks)
    mixed = made(teacher.press("Change it").press("Melds"))
    assert (mixed.title, mixed.length, mixed.tasks) == ("Melds, Python", 10, ALONE.tasks)
    assert made(teacher.press("New assignment").press("Melds")).tasks == ()


def test_a_task_follows_the_questions_and_the_hand_in_carries_its_code():
    pupil = started(assignment=an_assignment(count=1, tasks=ALONE.tasks))
    assert "Question 2 of 3" in answer_rightly(pupil).press("Next").text
    assert "is_set returned True" in check(write(pupil, WRONG)).status
    assert check(write(pupil, RIGHT)).status.startswith("Passed.")
    again = opened(pupil.host.store, pupil.presenter.opened).press("Ana")
    assert shown(again) == TASKS["is-run"].starter
    assert handed_in(again) == (Program(2, "is-set", RIGHT, True), Program(3, "is-run"))
    assert again.status.startswith("2 of 3 answered.")


def test_a_pass_is_claimed_only_for_the_very_code_that_passed():
    pupil = write(started(assignment=ALONE), RIGHT)
    (run,) = pupil.press("Check").effects
    assert "changed the code since" in finish(write(pupil, WRONG), run).text
    assert handed_in(pupil)[0] == Program(1, "is-set", WRONG, False)


@pytest.mark.parametrize("away", ["Next", "Hand in", "Not Ana?"])
def test_leaving_a_task_stops_its_check(away):
    pupil = write(started(assignment=ALONE), RIGHT).press("Check")
    assert {"kind": "stop"} in pupil.press(away).effects


def test_the_next_pupil_sees_neither_the_code_nor_its_verdict():
    laptop = check(write(started(assignment=ALONE), RIGHT)).press("Not Ana?")
    laptop.submit(name="Bo", pupil_id="")
    assert shown(laptop) == TASKS["is-set"].starter and "assed" not in laptop.status


def test_an_emptied_editor_stays_empty_and_neither_it_nor_the_starter_is_an_answer():
    pupil = write(write(started(assignment=ALONE), WRONG), "")
    assert shown(pupil) == "" and pupil.presenter.paper().work.answered == 0
    assert handed_in(check(write(pupil, TASKS["is-set"].starter)))[0].code == ""


def test_code_that_is_too_long_stays_on_show_and_the_last_that_fitted_is_handed_in():
    pupil = write(write(started(assignment=ALONE), WRONG), long := "#" * 30_000)
    assert not pupil.press("Check").effects and "over 20 kB" in pupil.status
    assert shown(pupil) == long and handed_in(pupil)[0].code == WRONG


@pytest.mark.parametrize("hints", [True, False])
def test_the_solution_waits_until_the_paper_is_closed_and_then_no_code_changes(hints):
    pupil = write(started(assignment=replace(ALONE, hints=hints)), WRONG)
    other_tab = opened(pupil.host.store, pupil.presenter.opened).press("Ana").press("1")
    stale = json.loads(other_tab.find("textarea")[0].attributes["data-code"])
    assert ("Hint 1" in pupil.text, "cards[0].rank" in pupil.text) == (hints, False)
    assert "cards[0].rank" in pupil.press("Hand in").press("Finish and show").text
    other_tab.presenter.act({"do": stale, "input": RIGHT})
    assert pupil.presenter.paper().work.programs[0].code == WRONG


def test_each_task_says_what_it_asks_and_that_it_keeps_pagat_s_rules():
    work = an_assignment(count=1, rules=PRESETS["modern"], tasks=tuple(TASKS))
    pupil = started(assignment=work)
    for task in TASKS.values():
        text = pupil.press("Skip for now").text
        assert f"Write {task.functions[0].name}(" in text and "other rules: Pagat" in text
        (link,) = pupil.find("a", target="_blank")
        assert link.attributes["href"].startswith("python-")


def test_another_course_s_task_is_named_and_the_rest_can_be_done():
    pupil = started(assignment=replace(ALONE, tasks=("theirs", "is-set")))
    assert 'no Python task "theirs"' in pupil.text
    assert handed_in(write(pupil.press("Skip for now"), WRONG))[1].code == WRONG
    assert "Question 1: theirs" in pupil.press("Finish and show").text


def test_tasks_alone_can_be_projected_and_printed():
    link = links.assignment_link(Host(site_url="https://example.org/"), ALONE)
    assert Driver("projector").submit(link=link).find(class_="gin-qr")
    teacher = Driver("set-work").submit(link=link).submit(versions="1")
    assert "def is_run" in teacher.text and "cards[0].rank" not in teacher.text
    teacher.use(teacher.find("button", data_do='["print",true]')[0], {"versions": "1"})
    assert "cards[0].rank" in teacher.text


def test_in_a_notebook_check_runs_in_the_pupil_s_own_kernel():
    widget = widgets.Assignment(links.assignment_link(Host(), ALONE))
    pupil = Driver("assignment")
    pupil.presenter = widget._presenter
    write(pupil.submit(name="Ana", pupil_id=""), RIGHT)
    widget._receive(None, {"message": {"do": ["run"]}, "from": "view"}, None)
    assert "Passed." in widget._view and handed_in(pupil)[0].claims_pass
