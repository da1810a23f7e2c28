"""What stands on paper where a page has a widget."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ginlib.course.exercises.files import exercise_named
from ginlib.course.python_track.tasks import task_named
from ginlib.present.classroom.parts import other_answers
from ginlib.present.core.presenter import Host, open_presenter
from ginlib.present.showdown import steps
from ginlib.rules.notation import parse_cards
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el, walk

_LINES_TO_SPARE = 3  # a pupil's program is seldom as short as ours


@dataclass(frozen=True)
class Question:
    kind: str
    advice: Phrase | None
    """How to answer with a pen."""
    asked: Child
    key: Child


def question(widget: str, props: Mapping[str, Any]) -> Question | None:
    """For a widget that has a right answer."""
    if widget == "exercise":
        return _exercise(props["id"])
    return _task(props["id"]) if widget == "code-task" else None


def picture(widget: str, props: Mapping[str, Any]) -> Node | None:
    """For a widget that shows a chapter's cards. A tool for the reader's own has none."""
    if widget == "hand-builder" and props["cards"]:
        return drawing.figure(drawing.row(parse_cards(props["cards"])))
    return _showdown(props) if widget == "showdown" and not props["editing"] else None


def _exercise(id: str) -> Question:
    exercise = exercise_named(id)
    advice = None
    if exercise.form.answered_with_cards:
        grouping = exercise.form.tap == "groups"
        advice = say("Draw a ring round each meld.") if grouping else say("Circle your answer.")
    others = [el("p", drawing.rich(line)) for line in other_answers(exercise)]
    return Question(exercise.kind, advice, exercise.draw(), [exercise.draw_key(), others])


def _task(id: str) -> Question:
    task = task_named(id)
    to_add = max(task.solution.count("\n") - task.starter.count("\n"), 0)
    lines = [el("div", class_="ruled") for _ in range(to_add + _LINES_TO_SPARE)]
    return Question(
        "code-task",
        say("Write your code on the lines."),
        [el("pre", task.starter.rstrip()), lines],
        [el("p", say("One solution:")), el("pre", task.solution.rstrip())],
    )


def _showdown(props: Mapping[str, Any]) -> Node:
    """The last step, with what the widget says on the way there."""
    presenter = open_presenter("showdown", props, Host())
    said: list[Child] = []
    for step in range(steps.MELDS, len(steps.STEPS)):
        presenter.act({"do": ["step", step]})
        view = presenter.view()
        for status in _parts(view, "gin-status"):
            said += [line for line in status.children if line not in said]
    tiles = [
        tile for row in _parts(view, "gin-tiles") for tile in walk(row) if tile.tag == "button"
    ]
    compared = [el("li", tile.children[0], ": ", tile.children[-1]) for tile in tiles]
    cards = el("div", next(_parts(view, "gin-baize")), class_="gin-figure")
    return el("div", cards, said, el("ul", compared) if compared else None, class_="worked")


def _parts(view: Node, name: str) -> Iterator[Node]:
    return (part for part in walk(view) if name in part.attributes.get("class", "").split())
