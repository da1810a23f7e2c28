"""An assignment on paper, in versions that have different hands of the same difficulty."""

from ginlib.course.classroom.assignment import Assignment
from ginlib.present.classroom import python_tasks
from ginlib.present.classroom.parts import other_answers, other_rules, summary
from ginlib.text.catalogue import say
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el

VERSIONS = "ABCDEF"


def worksheet(assignment: Assignment, version: str, *, key: bool) -> Node:
    """The same on every printing, so that a key printed later fits."""
    values = {"title": assignment.title, "version": version}
    if key:
        top = [el("p", say("Key: {title}, version {version}", **values), class_="gin-sheet-title")]
        advice = None
    else:
        top = [
            el("p", say("{title}, version {version}", **values), class_="gin-sheet-title"),
            el("p", say("Name:"), class_="gin-sheet-name"),
            el("p", say("Number:"), class_="gin-sheet-name gin-sheet-number"),
        ]
        advice = say("Where a question says to tap or group cards, circle them.")
        advice = advice if assignment.length else None
    items = [
        el(
            "li",
            exercise.draw_key() if key else exercise.draw(),
            [el("p", rich(line)) for line in other_answers(exercise)] if key else None,
            other_rules(exercise, assignment),
        )
        for exercise in assignment.dealt_to(f"worksheet {version}")
    ]
    items += [el("li", python_tasks.on_paper(id, assignment, key=key)) for id in assignment.tasks]
    about = el("p", rich(summary(assignment)), " ", advice, class_="gin-note")
    # The id pairs a sheet with its key, where two assignments have one title.
    top.insert(1, el("p", f"({assignment.id})", class_="gin-note"))
    # A table, because a browser prints its head again on every page.
    head = el("thead", el("tr", el("td", el("header", top))))
    sheet = el("table", head, el("tbody", el("tr", el("td", about, el("ol", items)))), role="none")
    return el("div", sheet, class_="gin-printable gin-worksheet", data_version=version)
