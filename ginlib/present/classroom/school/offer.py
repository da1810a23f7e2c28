"""Set work's offer of a SCORM package."""

from ginlib.course.classroom.assignment import Assignment
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, do
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node


def drawer(host: Host, assignment: Assignment) -> Node:
    return ui.drawer(say("Straight into Moodle or Canvas"), _packaging(host, assignment))


def no_package(host: Host, assignment: Assignment) -> Phrase | None:
    """Why a SCORM package cannot be made."""
    if assignment.tasks:
        return say(
            "Python tasks cannot go in a package: the school's system has no room for the code, "
            "and cannot check it. Set them by link, in an assignment of their own."
        )
    if not host.site_url:
        return say("A package opens the published course, so make it on the course's site.")
    return None


def _packaging(host: Host, assignment: Assignment) -> Child:
    if reason := no_package(host, assignment):
        return ui.note(reason)
    how = say(
        "Upload this file, still zipped, as a SCORM package. Pupils type no name, and their marks "
        "go to the school's gradebook. See {steps}.",
        steps=book_link(host, say("the steps and the limits"), "teachers", "scorm"),
    )
    return [ui.note(how), ui.buttons(ui.button(say("Save the SCORM package"), do("package")))]
