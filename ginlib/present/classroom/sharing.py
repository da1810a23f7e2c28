"""An assignment that is ready to share: its link, its QR code, and what may stand in their way."""

from ginlib.course.classroom.assignment import MARKINGS, Assignment, Settings
from ginlib.present.classroom import parts
from ginlib.present.classroom.links import assignment_link
from ginlib.present.classroom.qr_code import qr_code
from ginlib.present.classroom.school import offer
from ginlib.present.classroom.worksheets import VERSIONS
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.keeping import warnings
from ginlib.present.core.links import is_local
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises.results import kept_rules
from ginlib.rules.presets import title
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child, Node, el

LONG_LINK = 2000  # some chat apps and learning platforms cut a longer one

_UNPUBLISHED = say(
    "This copy of the course has no public address, so there is no QR code. Pupils can paste the "
    "link into their Assignment notebook, or open the assignment's file there."
)
_LOCAL = say(
    "This link leads to localhost, so it opens on this computer only. For pupils' devices, make "
    "it on the published site, or give them the assignment's file."
)
_NO_CODE = say(
    "This link is too long for a QR code. Send the link in a message, or share the assignment's "
    "file. With fewer exercises of your own, or a shorter title, it would fit."
)
_TOO_LONG = say(
    "Your exercises make this link too long for a QR code, and some apps would cut it short. "
    "Share the assignment's file instead: pupils open it on the page “Assignment”."
)


def screen(host: Host, assignment: Assignment, status: Node, sheets: list[Node]) -> Child:
    """What `SetWork` shows once the link is made. The `sheets` are for the printer only."""
    link = assignment_link(host, assignment)
    gradebook = book_link(host, say("gradebook"), "gradebook")
    return [
        parts.headline(assignment.title),
        ui.note(
            Series(
                (
                    described(assignment, assignment.count, len(assignment.own)),
                    f"({assignment.id})",
                ),
                " ",
            )
        ),
        code_and_warnings(host, link),
        parts.text_area(say("The link for your class"), "link", link, readonly=True),
        status,
        ui.buttons(
            ui.button(say("Copy the link"), do("copy"), main=True),
            _page_link(host, say("Project it"), assignment, "projector"),
            _page_link(host, say("Try it as a pupil"), assignment, "assignment"),
            ui.button(say("Save as a file"), do("save")),
        ),
        ui.note(say("Afterwards, drop the hand-ins on the {gradebook}.", gradebook=gradebook)),
        offer.drawer(host, assignment),
        ui.drawer(say("Worksheets to print"), _printing()),
        el("div", sheets, hidden=True),
        ui.aside(
            ui.button(say("New assignment"), do("new")),
            ui.button(say("Change it"), do("change")),
            ui.button(say("Take it off my list"), do("forget")),
        ),
    ]


def described(settings: Settings, dealt: int, own: int) -> Series:
    questions = say_n(
        "{n} question at level {level}. Rules: {rules}. {marking}.",
        "{n} questions at level {level}. Rules: {rules}. {marking}.",
        dealt + own,
        level=settings.level,
        rules=title(settings.rules),
        marking=MARKINGS[settings.marking],
    )
    yours = (
        say_n("It has {n} exercise of your own.", "It has {n} exercises of your own.", own)
        if own
        else None
    )
    no_hints = None if settings.hints else say("No hints.")
    exception = kept_rules(settings.skills, settings.rules)
    said = (
        questions if dealt + own else None,
        exception,
        yours,
        parts.task_count(settings),
        no_hints,
    )
    return Series(tuple(filter(None, said)), " ")


def _page_link(host: Host, label: Phrase, assignment: Assignment, page: str) -> Node | None:
    # On the site it stays relative, so a preview does not lead to the published copy.
    if host.in_notebook and not host.site_url:
        return None
    address = assignment_link(host if host.in_notebook else Host(), assignment, page)
    return parts.new_tab(label, address)


def _printing() -> Node:
    versions = {str(n): ", ".join(VERSIONS[:n]) for n in range(1, len(VERSIONS) + 1)}
    return ui.stacked_form(
        do("print", False),
        ui.choice(say("Versions, each with other hands"), versions, "2", name="versions"),
        ui.submit(say("Print worksheets")),
        ui.submit(say("Print keys"), main=False).having(data_do=do("print", True)),
    )


def code_and_warnings(host: Host, link: str) -> Child:
    if not host.site_url:
        return warnings(_UNPUBLISHED)
    code = qr_code(link)
    length = None if code else _TOO_LONG if len(link) > LONG_LINK else _NO_CODE
    return [warnings(_LOCAL if is_local(host.site_url) else None, length), code]
