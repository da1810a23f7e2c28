"""What the teacher's and the pupil's screens share."""

from collections.abc import Iterable, Mapping
from typing import Any

from ginlib.course.classroom.assignment import Assignment, Settings, read_assignment
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.question import Question
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.exercises.results import kept_rules
from ginlib.rules.presets import title
from ginlib.storage.formats import ASSIGNMENT
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.drawing import rich
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node, el

LEVELS = {"1": say("1: easy"), "2": say("2: medium"), "3": say("3: hard")}
_MOST_OTHERS = 4


def headline(words: object) -> Node:
    """Takes the focus when the screen changes."""
    return el("p", rich(words), class_="gin-prompt", data_key="prompt")


def summary(assignment: Assignment) -> Series:
    questions = say_n(
        "{n} question. Rules: {rules}.",
        "{n} questions. Rules: {rules}.",
        assignment.length,
        rules=title(assignment.rules),
    )
    exception = kept_rules(assignment.skills, assignment.rules)
    said = (questions if assignment.length else None, exception, task_count(assignment))
    return Series(tuple(filter(None, said)), " ")


def task_count(settings: Settings) -> Phrase | None:
    count = len(settings.tasks)
    return say_n("{n} Python task.", "{n} Python tasks.", count) if count else None


def other_rules(exercise: Exercise, assignment: Assignment) -> Node | None:
    """A teacher's own exercise may have them, and so may one whose answer was measured."""
    free = exercise.question.measured or any(exercise is own for own in assignment.own)
    if exercise.rules == assignment.rules or not free:
        return None
    return ui.note(say("This question has other rules: {rules}.", rules=title(exercise.rules)))


def other_answers(exercise: Exercise) -> list[Phrase]:
    """Whoever marks by a key must not take an equally good answer for a wrong one."""
    others = exercise.question.right_answers[1:]
    if exercise.question.measured and len(others) > _MOST_OTHERS:  # no marker can work them out
        every = Series(tuple(map(exercise.wording_of, others)), "; ")
        return [say("Also right: {answer}", answer=every)]
    listed = [
        say("Also right: {answer}", answer=exercise.wording_of(each))
        for each in others[:_MOST_OTHERS]
    ]
    lists_all = type(exercise.question).accepts is Question.accepts and len(others) == len(listed)
    return (
        listed
        if lists_all
        else [*listed, say("Any other answer that does what is asked is right too.")]
    )


def text_area(label: Phrase, name: str, value: str = "", **attributes: object) -> Node:
    box = el(
        "textarea", name=name, value=value, **({"rows": 3, "spellcheck": "false"} | attributes)
    )
    return el("label", el("span", label), box, class_="gin-field")


def paste_form() -> Node:
    return ui.form(
        do("paste"), ui.text_field(say("Paste the link"), "link"), ui.submit(say("Open"))
    )


def opener() -> Child:
    """A field for an assignment's link, and a chooser for its file."""
    chooser = ui.file_button(
        say("Open an assignment's file"), do("file"), most_bytes=ASSIGNMENT.most_bytes
    )
    return [paste_form(), ui.buttons(chooser)]


def uploaded_assignment(files: Iterable[Mapping[str, Any]]) -> Assignment | None:
    for upload in ui.uploads(files):
        data = upload.content()
        try:
            return read_assignment(data)
        except GinError as error:
            name = excerpt(upload.name, 60)
            raise Unreadable(
                say('Cannot open "{file}". {cause}', file=name, cause=error.phrase)
            ) from None
    return None


def until_live(*children: Child) -> Child:
    """Only Python can read the link, so until it starts these may be the wrong thing to show."""
    waiting = el("p", say("Opening…"), class_="gin-note gin-opening")
    return [waiting, el("div", children, class_="gin-section gin-once-live")]


def tile(name: object, lines: Iterable[object], action: str) -> Node:
    details = [el("span", rich(line), " ", class_="gin-note") for line in lines if line]
    words = el("strong", rich(name)), " ", details
    return el("button", words, type="button", class_="gin-button", data_do=action)


def tiles(each: list[Node]) -> Node:
    return el("div", each, class_="gin-tiles gin-wide-tiles")


def new_tab(label: Phrase, address: str) -> Node:
    return el("a", label, href=address, target="_blank", class_="gin-button")
