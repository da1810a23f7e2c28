"""What the menu is told of each learner, for pages that have no Python."""

import json
from pathlib import Path

import pytest

from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.exercises.work import Work
from ginlib.course.guided_deal.played import mark_played
from ginlib.course.progress.journal import journal_of
from ginlib.course.progress.summary import anchor, exercises_unit, summary_of
from ginlib.present.core.bridge import Bridge
from ginlib.storage.store import MemoryStore

SAMPLES = Path(__file__).parents[2] / "data" / "progress"


@pytest.fixture
def store():
    return MemoryStore()


def solve(store, ids, **place):
    for exercise in map(exercise_named, ids):
        journal_of(store).record(exercise, exercise.solution, Work(), **place)


def learner(store, id="first"):
    return json.loads(summary_of(store))["learners"][id]


def test_a_chapter_is_done_when_its_last_exercise_is_solved_and_not_when_it_is_given_up(store):
    *earlier, last = ids_in("melds")
    solve(store, earlier)
    journal_of(store).record(exercise_named(last), "solution", Work())
    stopped = {"unit": "exercises/melds", "anchor": anchor(last), "finished": False}
    assert learner(store) == {"name": "", "done": {}, "stopped": stopped}
    solve(store, [last])
    assert learner(store)["done"] == dict([exercises_unit("melds")])
    assert learner(store)["stopped"]["finished"]


def test_a_review_of_a_chapters_exercise_continues_under_today(store):
    solve(store, ["index-hearts"], where="review")
    assert learner(store)["stopped"] == {"unit": "today", "finished": False}


def test_each_learner_has_their_own_and_erasing_leaves_nothing(store):
    journal = journal_of(store)
    mark_played(store, "first")
    assert learner(store)["done"] == {"first-deal": "done"}
    journal.add_learner("Ben")
    summary = json.loads(summary_of(store))
    assert summary["players"] == ["first"]
    assert summary["learners"][summary["chosen"]] == {"name": "Ben", "done": {}, "stopped": None}
    for id in summary["learners"]:
        journal.erase(id, keep_name=False)
    assert summary_of(store) == ""


def test_what_the_first_release_stored_gets_a_summary_as_any_widget_opens():
    stored = {path.name: path.read_text("utf-8") for path in SAMPLES.glob("*version-1/*")}
    request = {"id": 0, "name": "hand-builder", "props": "{}", "trouble": None, "learner": None}
    request |= {"link": {}, "visits": 0, "url": ""}
    bridge = Bridge()
    reply = json.loads(bridge.handle(json.dumps(request | {"changes": stored})))
    summary = json.loads(reply["summary"])
    chosen = summary["learners"][summary["chosen"]]
    assert (chosen["name"], summary["players"], reply["writes"]) == ("Učenik 2", ["first"], {})
    assert chosen["done"] == {"final-test": "done", "tasks/card-value": "done"}
    assert "summary" not in json.loads(bridge.handle(json.dumps(request | {"changes": {}})))
