"""The gradebook's Python tasks: how the class did in each, and one pupil's code."""

from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import Entry
from ginlib.course.gradebook.programs import ProgramMark
from ginlib.course.python_track.report import Report
from ginlib.course.python_track.tasks import Task
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.exercises.question_view import headline
from ginlib.present.gradebook import words
from ginlib.present.gradebook.parts import line, section
from ginlib.present.gradebook.rechecks import SECONDS, SECONDS_AGAIN, Rechecks
from ginlib.present.python_track import code_report
from ginlib.text.catalogue import say, say_n
from ginlib.text.markup import Child, Node, el

_AGAIN = say("Check again")
_LIMIT = say(
    "A program has {first} seconds, and {again} when it is checked again.",
    first=SECONDS,
    again=SECONDS_AGAIN,
)


def tasks(grades: Grades, rechecks: Rechecks) -> Node | None:
    if not grades.task_places:
        return None
    left = say("Programs still to check: {n}.", n=len(grades.to_check))
    again = ui.buttons(ui.button(_AGAIN, do("check_again")))
    slow = [line(words.slow(grades)), ui.note(_LIMIT)] if grades.slow else None
    return section(
        say("Python tasks"),
        el("div", line(left) if rechecks.running else None, data_key="checks"),
        line(rechecks.trouble, class_="gin-flag") if rechecks.trouble else slow,
        again if rechecks.trouble or slow else None,
        [_task(grades, place, id) for place, id in grades.task_places.items()],
    )


def _task(grades: Grades, place: int, id: str) -> Node:
    tally, task = grades.tally_at(place), grades.tasks.get(id)
    counts = say(
        "Passed: {passed}. Failed: {failed}. Unanswered: {unanswered}.",
        passed=tally.right,
        failed=tally.wrong,
        unanswered=tally.unanswered,
    )
    return el(
        "div",
        el("h3", f"{place}. {id}"),
        el("p", counts, " ", words.unchecked(tally)),
        _commonest(grades, place, task) if task else None,
        class_="gin-example",
        data_key=f"task {id}",
    )


def _commonest(grades: Grades, place: int, task: Task) -> Child:
    """The names are folded away, since the class may be looking."""
    failures = grades.failures_at(place)
    if not failures:
        return None
    report, results = failures[0]
    if len(results) == 1 < len(failures):
        return ui.note(say("No two pupils fail in the same way."))
    title = say_n(
        "The most common failure: {n} pupil", "The most common failure: {n} pupils", len(results)
    )
    opens = [ui.button(each.label, do("pupil", each.entry.key)) for each in results[:50]]
    example = ui.note(say("One of them, as an example:")) if len(results) > 1 else None
    who = ui.drawer(say("Who made this mistake"), ui.buttons(opens))
    return ui.drawer(title, el("div", example, _findings(task, report), who, class_="gin-example"))


def _findings(task: Task, report: Report) -> Child:
    lines = code_report.for_the_teacher(task, report)
    return [map(line, filter(None, lines)), code_report.failing_case(task, report, say("Returned"))]


def program(grades: Grades, entry: Entry, mark: ProgramMark) -> Node:
    place, id, code = mark.program.place, mark.program.task, mark.program.code
    task, dropped = grades.tasks.get(id), place in grades.dropped
    outcome = say("dropped") if dropped else mark.word
    title = say("Task {n}, {task}: {outcome}", n=place, task=id, outcome=outcome)
    claim = say("The hand-in claims that this code passed. That proves nothing.")
    name = say("Check again: {task}", task=id)
    again = ui.button(_AGAIN, do("check_one_again", entry.key, place), aria_label=name)
    judged = mark.report and not dropped
    return el(
        "div",
        el(
            "h3",
            headline(title, "right" if mark.passed else "wrong") if judged else title,
            data_key=f"task {place}",
        ),
        code_report.listing(code.rstrip(), say("The code for {task}", task=id)) if code else None,
        _findings(task, mark.report) if task and mark.report else None,
        ui.note(claim) if mark.unchecked and mark.program.claims_pass else None,
        ui.note(_LIMIT) if mark.slow else None,
        ui.buttons(again) if judged and not mark.passed else None,
        class_="gin-example",
    )
