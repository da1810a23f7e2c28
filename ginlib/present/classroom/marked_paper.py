"""A pupil's own work after the hand-in, in words that the gradebook shares."""

from ginlib.course.classroom.hand_in import HandIn, Program, Response
from ginlib.course.gradebook.marking import Mark, MarkCounts, mark
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.classroom import parts, python_tasks
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host
from ginlib.present.exercises.question_view import diagnosis
from ginlib.present.python_track.code_report import listing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el


def tally(work: HandIn) -> Phrase:
    return say("{n} of {all} answered.", n=work.answered, all=work.assignment.worth)


def totals(counts: MarkCounts) -> Phrase:
    return say(
        "Right: {right}. Wrong: {wrong}. Unanswered: {unanswered}.",
        right=counts.right,
        wrong=counts.wrong,
        unanswered=counts.unanswered,
    )


def outcome(marked: Mark) -> Phrase:
    n = marked.response.place
    if marked.right is None:
        return say("Question {n}: unanswered", n=n)
    return say("Question {n}: right", n=n) if marked.right else say("Question {n}: wrong", n=n)


def solutions(host: Host, work: HandIn) -> Node:
    heading = el("p", say("Solutions"), class_="gin-section-title", data_key="solutions")
    marks = [mark(each, work.assignment.marking) for each in work.responses]
    drawers = [ui.drawer(outcome(each), _solution(host, work, each.response)) for each in marks]
    counts = ui.note(totals(MarkCounts.of(marks))) if marks else None
    tasks = [_task(each) for each in work.programs]
    return el("div", heading, counts, drawers, tasks, class_="gin-solutions")


def _task(program: Program) -> Node:
    yours = say("The code that you handed in")
    task = TASKS.get(program.task)
    label = say("Question {n}: {name}", n=program.place, name=task.names if task else program.task)
    inside = [
        [ui.note(yours), listing(program.code.rstrip(), yours)] if program.code else None,
        python_tasks.solution(task) if task else None,
    ]
    return ui.drawer(label, el("div", inside, class_="gin-code-task"))


def _solution(host: Host, work: HandIn, response: Response) -> Child:
    exercise = response.exercise
    key = [parts.other_rules(exercise, work.assignment), exercise.draw_key()]
    if (answer := response.counted(work.assignment.marking)) is None:
        return key
    verdict = exercise.check(answer)
    given = say("Your answer: {answer}", answer=exercise.wording_of(answer))
    lines = [given, verdict.reason, diagnosis(host, verdict)]
    return [key, [el("p", rich(line)) for line in lines if line]]
