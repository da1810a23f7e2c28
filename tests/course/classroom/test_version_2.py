"""The first formats with Python tasks, and with no repeated question. Never rewrite a sample."""

from dataclasses import replace

from ginlib.course.classroom.hand_in import Program, read_hand_in
from ginlib.present.classroom import links
from tests.course.classroom.simulated import an_assignment
from tests.course.classroom.test_version_1 import _line
from tests.course.gradebook.graded import DATA
from tests.present.driver import text_of

FOLDER = DATA / "classroom" / "version-2"
SET = an_assignment(id="7c1d02be", title="Homework", count=1, tasks=("card-value", "is-set"))


def test_a_link_and_a_hand_in_with_tasks():
    assert links.pasted_assignment((FOLDER / "assignment-link.txt").read_text()) == SET
    work = read_hand_in((FOLDER / "hand-in.json").read_bytes())
    code = "def card_value(card):\n    return min(card.rank, 10)\n"
    assert (work.assignment, work.answered) == (SET, 2)
    assert work.programs == (Program(2, "card-value", code, True), Program(3, "is-set"))


def test_a_link_without_repeats_deals_the_same_in_every_release():
    work = links.pasted_assignment((FOLDER / "distinct-link.txt").read_text())
    dealt = [*map(_line, work.questions("7B 12"))]
    assert dealt == (FOLDER / "distinct-dealt.jsonl").read_text("utf-8").splitlines()
    assert dealt != [*map(_line, replace(work, distinct=False).questions("7B 12"))]


def test_no_question_comes_twice_and_every_place_keeps_its_kind():
    repeats = 0
    for skill, count, papers in (("variants", 10, 40), ("scoring", 40, 1), ("strategy", 10, 4)):
        released = an_assignment(skills=(skill,), count=count)
        for pupil in map(str, range(papers)):
            old, new = released.questions(pupil), replace(released, distinct=True).questions(pupil)
            repeats += len({text_of(each.draw()) for each in old}) < count
            assert len({text_of(each.draw()) for each in new}) == count
            assert [each.kind for each in new] == [each.kind for each in old]
            measured = [str(e.values()["measured"]) for e in new if e.kind == "best-move"]
            assert len(set(measured)) == len(measured)
    assert repeats > 3
