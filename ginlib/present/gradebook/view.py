"""The gradebook's screens, and the order of their parts."""

from dataclasses import dataclass, field

from ginlib.course.gradebook import sheets, unpacking
from ginlib.course.gradebook.grades import Grades
from ginlib.present.classroom.parts import text_area
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.gradebook import decisions, python_view, results, roster_view, words
from ginlib.present.gradebook.opened import OpenGradebook
from ginlib.present.gradebook.parts import line, section
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el

LAB_BYTES = 7_000_000  # in base 64, this fits the 10 MB that Jupyter allows a message
# The status stands in the part of this long page where the teacher pressed.
_EXPORTING = ("marks", "save", "have_file", "close", "keep_open")


@dataclass
class Screen:
    """What is on show, besides the gradebook itself."""

    news: Phrase | None = None
    last_action: str = ""
    pupil: str = ""  # the key of the entry whose answers are shown
    example: str = ""  # the slug of the mistake whose example is shown
    rematching: str = ""  # the key of a pupil whose row the teacher wants to change
    page: int = 0  # of the marks
    changes_page: int = 0
    pastes: int = 0
    separator: str = field(default_factory=sheets.usual_separator)
    closing: bool = False


def most_bytes(host: Host) -> int:
    return LAB_BYTES if host.in_notebook else unpacking.MOST_BYTES


def draw(presenter: Presenter, opened: OpenGradebook, screen: Screen) -> Child:
    def status(*lines: object) -> Node:
        return presenter.status(*lines).having(data_key="news")

    book, host = opened.book, presenter.host
    if book.waiting:
        return [
            status(say_n("Marking: {n} to go.", "Marking: {n} to go.", book.waiting)),
            ui.buttons(ui.button(say("Stop"), do("stop"))),
            el("span", hidden=True, data_do=do("work"), data_after=0),
        ]
    if not book.entries:
        none = say("No hand-in was found.") if book.refused else None
        return [_adding(host, screen), status(screen.news or none), decisions.refused(book)]
    grades = Grades(book)
    if entry := book.entries.get(screen.pupil):
        return [results.answers(host, grades, entry), status(*_about_code(host, grades, opened))]
    overview = [*words.overview(grades), *_about_code(host, grades, opened)]
    exporting, in_roster = screen.last_action in _EXPORTING, screen.last_action == "fill"
    at_top = not (exporting or in_roster or presenter.problem)
    news = status(*overview) if at_top and not screen.news else status(screen.news)
    summary = el("div", map(line, overview), class_="gin-status gin-plain")
    filling = opened.filling(grades)
    return [
        _adding(host, screen),
        None if exporting or in_roster else news,
        None if at_top else summary,
        ui.note(_where_it_is(host)) if opened.unsaved else None,
        decisions.refused(book),
        decisions.legacy_files(book),
        decisions.kept_apart(grades),
        decisions.to_settle(grades, filling),
        results.marks_table(grades, filling, screen.page),
        results.mistakes(host, grades, screen.example) if grades.assignment.length else None,
        python_view.tasks(grades, opened.rechecks),
        _exports(opened, screen, news if exporting else None),
        roster_view.section(
            opened.class_list,
            filling,
            rematching=screen.rematching,
            page=screen.changes_page,
            status=news if in_roster else None,
        ),
        results.questions(grades),
        decisions.left_out(grades),
    ]


def _about_code(host: Host, grades: Grades, opened: OpenGradebook) -> list[Phrase]:
    """With no count, or a screen reader would speak after each program."""
    if not grades.to_check:
        return []
    if host.in_notebook:
        return [words.NEVER_RUN]
    checking = say("The pupils' code is being checked. Until that ends, the marks are not final.")
    return [opened.rechecks.trouble or checking]


def _adding(host: Host, screen: Screen) -> Node:
    def chooser(label: Phrase, **more: object) -> Node:
        return ui.file_button(label, do("add"), most_bytes=most_bytes(host), **more)

    drop = chooser(
        say("Drop hand-ins, a zip or a saved gradebook here, or choose them"), multiple=True
    )
    codes = text_area(say("One code, or many"), "codes", data_key=screen.pastes)
    paste = ui.stacked_form(do("paste"), codes, ui.submit(say("Add the codes"), main=False))
    return el(
        "div",
        drop.having(class_="gin-button gin-file gin-drop"),
        ui.buttons(chooser(say("Choose a folder"), webkitdirectory=True, name="folder")),
        ui.drawer(say("Paste codes"), paste),
        class_="gin-section",
        data_key="adding",
    )


def _where_it_is(host: Host) -> Phrase:
    if host.in_notebook:
        return say("Save the gradebook before this notebook's kernel stops, or it is lost.")
    return say("Save the gradebook before you leave: this browser keeps no copy.")


def _exports(opened: OpenGradebook, screen: Screen, status: Node | None) -> Node:
    separators = {",": say("English Excel (commas)"), ";": say("European Excel (semicolons)")}
    # Each comes below the status, and so never on the button that raised it.
    closing = ui.buttons(
        ui.button(say("Save it first"), do("save"), main=True),
        ui.button(say("Keep it open"), do("keep_open")),
        ui.button(say("Close it anyway"), do("close", True)),
    )
    have_file = ui.buttons(ui.button(say("I have the gradebook's file"), do("have_file")))
    downloaded = opened.downloaded == opened.book.state() != opened.saved
    return section(
        say("Save and export"),
        ui.choice(say("Spreadsheet"), separators, screen.separator, do("separator")),
        ui.buttons(
            ui.button(say("Download the marks (CSV)"), do("marks"), main=True),
            ui.button(say("Save the gradebook"), do("save")),
            ui.button(say("Close it"), do("close", False)),
        ),
        status,
        closing if screen.closing else None,
        have_file if downloaded else None,
    )
