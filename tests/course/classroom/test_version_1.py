"""What the first release wrote must open, whole, in every later one. Never rewrite a sample."""

import json
from datetime import UTC, datetime

import pytest

from ginlib import PRESETS
from ginlib.course.classroom import saved
from ginlib.course.classroom.assignment import Assignment, read_assignment, write_assignment
from ginlib.course.classroom.hand_in import read_hand_in
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import read_exercises
from ginlib.present.classroom import links
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.course.gradebook.graded import DATA, filling_of, graded

FOLDER = DATA / "classroom"
OWN = Exercise(
    {
        "id": "mine",
        "kind": "count-deadwood",
        "cards": "7H 8H 9H KD",
        "rules": "modern",
        "prompt": "Šta je s kartom {KD}?",
        "hints": ["One", "Two"],
        "moral": "So.",
    }
)
SET = Assignment(
    id="5f0c1e9a",
    title="Čas 3: a & b",
    skills=("melds", "deadwood", "scoring"),
    count=6,
    level=2,
    rules=PRESETS["oklahoma"],
    hints=False,
    marking="best",
    own=(OWN,),
)
SKILLS = "cards melds deadwood turn knock layoffs scoring game variants odds strategy"


def sample(name):
    return (FOLDER / name).read_text("utf-8")


def test_an_assignment_s_file_and_link():
    assert read_assignment(sample("assignment.json")) == SET
    assert links.pasted_assignment(sample("assignment-link.txt")) == SET


def test_work_without_tasks_is_written_as_it_was():
    assert json.loads(write_assignment(SET)) == json.loads(sample("assignment.json"))
    fragment = sample("assignment-link.txt").strip().partition("#")[2]
    assert links.assignment_link(Host(), SET).partition("#")[2] == fragment
    assert read_hand_in(sample("hand-in.json")).values() == json.loads(sample("hand-in.json"))


def test_a_projector_s_link():
    exercise, answer = links.linked_question(links.pasted(sample("projector-link.txt")))
    assert (exercise.values(), answer) == (OWN.values(), Answer(numbers=(13,)))


def test_a_file_of_own_exercises():
    (exercise,) = read_exercises((FOLDER / "my-exercises.toml").read_bytes(), "")
    assert exercise.values() == OWN.values()


def check_whole(work):
    assert (work.name, work.pupil_id, work.sitting) == ("Đorđe Ilić", "7B 12", "91c2aa07")
    assert work.started == datetime(2026, 3, 2, 9, 0, tzinfo=UTC)
    assert work.time == datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
    assert work.assignment == SET
    written = json.loads(sample("hand-in.json"))["questions"]
    for response, question in zip(work.responses, written, strict=True):
        assert question["exercise"].items() <= response.exercise.values().items()
        assert [each.values() for each in response.attempts] == question.get("attempts", [])
    rights = [[*map(each.exercise.is_right, each.attempts)] for each in work.responses]
    assert rights == [[False, True], *[[True]] * 5, []]
    assert (work.responses[0].hints, work.responses[0].early_hints) == (2, 1)


@pytest.mark.parametrize("name", ["hand-in.json", "hand-in-code.txt"])
def test_a_hand_in_s_file_and_code(name):
    check_whole(read_hand_in(sample(name)))


def test_what_a_device_keeps():
    store = FolderStore(FOLDER / "store")
    issued = saved.issued(store).all(saved.ISSUED_LIST)
    assert issued == {f"issued.{SET.id}": saved.Issued(SET, "2026-03-01T18:00:00+00:00")}
    assert [each.values() for each in saved.drafted(store).get(saved.OWN)] == [OWN.values()]
    ((key, paper),) = saved.papers(store).all(saved.PAPERS).items()
    assert (key, paper.handed_in, paper.changed, paper.closed) == (paper.key, True, False, True)
    check_whole(paper.work)


def test_a_gradebook_with_each_kind_of_decision():
    grades = graded([sample("gradebook.json")])
    check_whole(grades.book.entries[next(iter(grades.book.entries))].hand_in)
    decided = {each.file: each.decided for each in grades.book.entries.values()}
    assert {file: (e.left_out, e.admitted, [*e.parts.values()]) for file, e in decided.items()} == {
        "7b.zip/work.json": (False, False, [0]),
        "namesake.json": (False, False, [1]),
        "edited.json": (False, True, []),
        "left-out.json": (True, False, []),
    }
    assert (grades.assignment, grades.dropped, grades.lookalikes) == (SET, {2}, [])
    filling = filling_of(grades, 'Name,ID\n"Ilić, Đole",44\nAna Jović,7')
    assert filling.write().decode().splitlines()[1:] == ['"Ilić, Đole",44,5', "Ana Jović,7,"]


def dealt():
    """Each question of each skill's round, as a line. The level and the rules take turns."""
    seeds = ["7B 12", "Đorđe", "auto-304eef24"]
    for order, skill in enumerate(SKILLS.split()):
        rules = PRESETS[["pagat", "oklahoma"][order % 2]]
        work = Assignment(id=SET.id, title="x", skills=(skill,), level=1 + order % 3, rules=rules)
        yield from map(_line, work.questions(seeds[order % 3]))
    yield from map(_line, SET.dealt_to("worksheet A"))


def _line(exercise):
    fields = exercise.values()
    # Without the rules and the id that is made from them, so that a new rule moves no pin.
    return json.dumps(
        {name: fields[name] for name in fields.keys() - {"id", "rules", "version"}},
        sort_keys=True,
        ensure_ascii=False,
    )


def test_a_pupil_and_a_worksheet_get_the_same_hands_in_every_release():
    """Else a class that spans a release is split in the gradebook, and a late key fits no sheet."""
    assert list(dealt()) == sample("dealt.jsonl").splitlines()
    handed = read_hand_in(sample("hand-in.json")).responses
    assert [_line(each.exercise) for each in handed] == [*map(_line, SET.questions("7b12"))]
