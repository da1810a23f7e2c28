"""The first formats with Python tasks. Never rewrite a sample."""

from ginlib.course.classroom.hand_in import Program, read_hand_in
from ginlib.present.classroom import links
from tests.course.classroom.simulated import an_assignment
from tests.course.gradebook.graded import DATA

FOLDER = DATA / "classroom" / "version-2"
SET = an_assignment(id="7c1d02be", title="Homework", count=1, tasks=("card-value", "is-set"))


def test_a_link_and_a_hand_in_with_tasks():
    assert links.pasted_assignment((FOLDER / "assignment-link.txt").read_text()) == SET
    work = read_hand_in((FOLDER / "hand-in.json").read_bytes())
    code = "def card_value(card):\n    return min(card.rank, 10)\n"
    assert (work.assignment, work.answered) == (SET, 2)
    assert work.programs == (Program(2, "card-value", code, True), Program(3, "is-set"))
