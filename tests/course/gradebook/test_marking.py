import csv
import io
import json
from dataclasses import astuple, replace

import pytest

from ginlib import PRESETS
from ginlib.course.classroom.hand_in import write_hand_in
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.skills import skills
from ginlib.course.gradebook import book as books
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.pupils import count_latest
from ginlib.course.gradebook.sheets import write_marks
from ginlib.text.errors import GinError
from tests.course.classroom.simulated import an_assignment, simulated
from tests.course.gradebook.graded import (
    DATA,
    SAMPLES,
    causes,
    edited,
    filling_of,
    graded,
    read,
    scores,
)

SAVED = (DATA / "gradebooks" / "version-1.json").read_bytes()


def rows_of(text, separator=","):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=separator))


def test_the_sample_hand_ins_keep_their_marks_in_every_release():
    grades = graded(SAMPLES)
    assert {each.entry.name: astuple(each.tally)[:3] for each in grades.results} == {
        "Pupil 01": (20, 0, 0),
        "Pupil 02": (18, 2, 0),
        "Pupil 03": (18, 2, 0),
        "Pupil 04": (18, 2, 0),
        "Pupil 05": (10, 4, 6),
        "Pupil 06": (19, 1, 0),
    }
    assert [(m.misconception.slug, [e.name for e in m.pupils]) for m in grades.mistakes] == [
        ("ace-high", ["Pupil 02", "Pupil 03"]),
        ("colour-for-suit", ["Pupil 06"]),
        ("court-values", ["Pupil 04"]),
        ("pair-as-meld", ["Pupil 05"]),
    ]
    assert not any(each.notes for each in grades.results)


def test_a_gradebook_of_version_1_reopens_with_its_decisions():
    grades = graded([SAVED])
    assert scores(grades) == [("Pupil 01", 39), ("Pupil 02", 29)]
    assert (grades.dropped, len(grades.left_out), grades.lookalikes) == ({3}, 1, [])
    assert grades.counted[1].decided.rows == {"": ""}


def test_a_gradebook_of_version_2_reopens_with_its_decisions_and_its_code():
    grades = graded([(DATA / "gradebooks" / "version-2.json").read_bytes()])
    assert (grades.dropped, grades.disputed, grades.lookalikes) == ({3}, [], [])
    assert [bool(each.hand_in.programs[0].code) for each in grades.counted] == [True, True, False]
    filling = filling_of(grades, "Name\nAna I.\nAna J.\nCy")
    assert filling.write() == b"Name,Melds\nAna I.,2\nAna J.,\nCy,2"
    assert [each.id for each in filling.matching.skipped] == ["p4"]


def test_a_score_written_into_a_hand_in_is_ignored():
    assert scores(graded([edited(2, score=20, right=20)])) == scores(graded([edited(2)]))


def test_the_marking_decides_which_attempt_counts_and_the_first_still_shows_the_mix_up():
    found = {}
    for marking in ("first", "best", "last"):
        work = simulated(an_assignment(marking=marking), "P", holds="ace-high", corrects=True)
        (result,) = graded([write_hand_in(work)]).results
        found[marking] = (result.tally.wrong > 0, [each.slug for each in result.mix_ups])
    assert found == {
        "first": (True, ["ace-high"]),
        "best": (False, ["ace-high"]),
        "last": (False, []),
    }


def test_an_answer_that_two_mix_ups_would_give_is_wrong_but_charted_under_neither():
    exercise = Exercise({"id": "both", "kind": "add-values", "cards": "KH KS KC JD AS"})
    answer = Answer(numbers=(51,))  # the ace as 11, or the court cards as 11 and 13
    assert len(exercise.check(answer).suspects) == 2
    blank = simulated(an_assignment(skills=(), count=0, own=(exercise,)), "P", answers=0)
    grades = graded([write_hand_in(blank.after(1, answer))])
    assert (grades.results[0].tally.wrong, grades.mistakes) == (1, [])


@pytest.mark.parametrize("preset", ["pagat", "oklahoma"])
def test_pupils_with_different_hands_of_every_skill_are_one_class(preset):
    every = tuple(each.slug for each in skills())
    assignment = an_assignment(skills=every, count=40, rules=PRESETS[preset])
    grades = graded([write_hand_in(simulated(assignment, name)) for name in "ABC"])
    assert scores(grades) == [("A", 40), ("B", 40), ("C", 40)]


def changed(change):
    values = json.loads(SAMPLES["Pupil 03.json"])
    change(values)
    return json.dumps(values).encode()


EASY = {"place": 1, "exercise": {"id": "easy", "kind": "add-values", "cards": "2C 3C"}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda values: values["assignment"].update(id="other"), "another assignment"),
        (lambda values: values["assignment"].update(marking="best"), "marking differs"),
        (lambda values: values["assignment"]["rules"].update(gin_bonus=99), "rules differ"),
        (lambda values: values["assignment"].update(hints=False), "hints differs"),
        (lambda values: values["questions"].__setitem__(0, EASY), "questions differ"),
    ],
)
def test_a_hand_in_unlike_the_class_s_is_kept_apart(change, cause):
    grades = graded([changed(change), edited(1), edited(2)])
    assert [name for name, _ in scores(grades)] == ["Pupil 01", "Pupil 02"]
    (odd,) = grades.apart
    assert cause in str(grades.difference(odd))
    assert "Pupil 03" not in write_marks(grades)


def test_one_that_is_admitted_is_marked_by_the_class_s_policy():
    book = read([changed(lambda v: v["assignment"].update(marking="best")), edited(1), edited(2)])
    Grades(book).apart[0].decided.admitted = True
    assert scores(Grades(book))[2] == scores(graded([edited(3)]))[0] != ("Pupil 03", 20)


def test_the_same_work_twice_counts_once_whenever_it_was_saved():
    later = edited(1, time="2026-03-02T10:00:00+00:00")
    for files in ([edited(1), later, edited(1)], [later, edited(1), later]):
        (result,) = (grades := graded(files)).results
        assert (f"{result.entry.hand_in.time:%H:%M}", grades.book.repeats) == ("09:30", 2)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"name": "Đorđe Ilić", "pupil_id": "P 01"}, "Handed in more than once"),
        ({"name": "Đorđe Ilić", "pupil_id": "p01", "sitting": "s2"}, "Started again"),
        ({"name": "ILIĆ, Đorđe"}, "The same name"),
        ({"name": "Djordje Ilic"}, "alike"),
        ({"name": "Ђорђе Илић"}, "alike"),
        ({"name": "Pupil 09", "pupil_id": "p01"}, "The same school number"),
    ],
)
def test_hand_ins_that_may_be_one_pupil_s_are_both_shown_until_settled(second, cause):
    grades = graded([edited(1, name="Đorđe Ilić"), edited(2, **second), edited(4)])
    assert len(grades.results) == 3
    assert sum(cause in row["Notes"] for row in rows_of(write_marks(grades))) == 2


def test_latest_settles_only_resubmissions_and_late_work_asks_again():
    early = simulated(an_assignment(), "Pupil 01", answers=4)
    late = replace(simulated(an_assignment(), "Pupil 01"), time=early.time.replace(hour=12))
    book = read(map(write_hand_in, [late, early]))
    assert len(Grades(book).pupils) == 1
    count_latest(Grades(book).pupils)
    assert scores(Grades(book)) == [("Pupil 01", 10)]
    read([write_hand_in(replace(late, sitting="s2"))], book)
    count_latest(Grades(book).pupils)
    assert [len(each.counted) for each in Grades(book).pupils] == [2]


def test_a_copy_under_another_id_is_counted_and_noted():
    grades = graded([edited(1), edited(1, name="Pupil 09", pupil_id="p09"), edited(2)])
    assert ["copy" in str(each.notes) for each in grades.results] == [True, False, True]


def test_a_dropped_question_leaves_the_marks_and_the_chart_and_survives_saving():
    grades = graded([edited(2)])
    wrong = [each.response.place for each in grades.results[0].marks if not each.right]
    for place in wrong:
        grades.drop(place)
    late = Grades(read([edited(1), grades.book.write(grades.paper)]))
    assert scores(late) == [("Pupil 01", 20 - len(wrong)), ("Pupil 02", 20 - len(wrong))]
    assert (late.out_of, late.mistakes) == (20 - len(wrong), [])
    with pytest.raises(GinError, match="must stay"):
        for place in range(1, 21):
            late.drop(place)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "newer"), ({"hand_ins": [3]}, "damaged"), ({"dropped": {"a": 1}}, "damaged")],
)
def test_a_saved_gradebook_that_cannot_be_read_changes_nothing(change, cause):
    book = read({"saved": json.dumps(json.loads(SAVED) | change)})
    assert cause in causes(book)["saved"]
    assert not book.entries and not book.dropped


def test_a_saved_gradebook_that_is_cut_short_gives_up_its_hand_ins_and_says_what_is_lost():
    book = read({"saved": SAVED[:-100]})
    assert len(book.entries) == 2
    assert "decisions were not" in causes(book)["saved"]


def test_a_full_gradebook_says_so_once(monkeypatch):
    monkeypatch.setattr(books, "MOST_HAND_INS", 2)
    book = read(SAMPLES)
    (cause,) = causes(book).values()
    assert len(book.entries) == 2 and "full" in cause and cause.endswith("3.")


@pytest.mark.parametrize("separator", ",;")
def test_a_spreadsheet_gets_text_as_text_and_counts_as_numbers(separator):
    typed = ["=1+1", "+1", "-1", "@A1", "\t=1", "8/10", "007", 'Đorđe, "Ćira"', "a;=1"]
    kept = ["'=1+1", "'+1", "'-1", "'@A1", "'=1", "'8/10", "'007", 'Đorđe, "Ćira"', "a;'=1"]
    grades = graded([edited(5, name=name, pupil_id=name) for name in typed])
    rows = rows_of(write_marks(grades, separator), separator)
    assert sorted((row["Name"], row["Pupil id"]) for row in rows) == sorted(
        zip(kept, kept, strict=True)
    )
    assert (rows[0]["Unanswered"], rows[0]["Questions"], rows[0]["Deadwood: answered"]) == (
        "6",
        "20",
        "4",
    )
