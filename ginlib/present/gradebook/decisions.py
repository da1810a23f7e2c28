"""What the gradebook asks the teacher to look at and settle."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ginlib.course.gradebook import names
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import NAMED, UPLOADER, Entry
from ginlib.course.gradebook.pupils import Lookalikes, Pupil
from ginlib.course.gradebook.unpacking import LegacyFile
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.gradebook import words
from ginlib.present.gradebook.parts import line, section
from ginlib.present.gradebook.results import row_of_namesake, source
from ginlib.text.catalogue import say, say_n
from ginlib.text.markup import Child, Node, el

T = TypeVar("T")

_ENCODINGS = {
    "windows-1250": say("Central European"),
    "iso-8859-2": say("Central European"),
    "windows-1251": say("Cyrillic"),
    "windows-1252": say("Western European"),
    "windows-1253": say("Greek"),
    "windows-1254": say("Turkish"),
    "windows-1257": say("Baltic"),
}


def listed(items: Sequence[T], draw: Callable[[T], Child], most: int = 10) -> Child:
    """The first few. The others come up as those are settled."""
    more = say_n("And {n} more.", "And {n} more.", len(items) - most)
    drawn = [el("li", draw(each)) for each in items[:most]]
    return [
        el("ul", drawn, class_="gin-cases") if drawn else None,
        ui.note(more) if len(items) > most else None,
    ]


def refused(book: Gradebook) -> Node | None:
    if not book.refused:
        return None
    return section(
        say("Not marked"),
        listed(words.refusals(book), line, most=100),
        ui.buttons(ui.button(say("Clear this list"), do("forget"))),
    ).having(data_key="refused")


def encoding_menu(file: str, encoding: str, sample: Sequence[str], action: str) -> Child:
    """With the names that another encoding would change, so that the teacher can judge."""
    options = {name: f"{script} ({name})" for name, script in _ENCODINGS.items()}
    telling = [names.shown(each, 40) for each in sample if not each.isascii()][:3]
    return [
        line(words.read_as(file, encoding)),
        line(el("strong", "; ".join(telling))) if telling else None,
        ui.choice(say("Encoding"), options, encoding, action),
    ]


def legacy_files(book: Gradebook) -> Node | None:
    def one(file: LegacyFile) -> Child:
        pupils = [each.name for each in book.entries_from(file)]
        return encoding_menu(file.name, file.encoding, pupils, do("encoding", file.name))

    files = book.legacy_files
    return section(say("Check the spelling"), listed(files, one, most=100)) if files else None


def kept_apart(grades: Grades) -> Node | None:
    papers: dict[str, list[Entry]] = {}
    for entry in grades.apart:
        papers.setdefault(entry.paper, []).append(entry)

    def one(entry: Entry) -> Child:
        admit = ui.button(say("Count it with the class"), do("admit", entry.key))
        return [
            line(words.kept_apart(grades, entry)),
            ui.buttons(admit) if grades.may_admit(entry) else None,
        ]

    def paper(entries: list[Entry]) -> Child:
        label = say_n("Switch to {n} hand-in", "Switch to {n} hand-ins", len(entries))
        switch = ui.button(label, do("paper", entries[0].key))
        return [listed(entries, one, most=5), ui.buttons(switch)]

    return section(say("Kept apart"), listed([*papers.values()], paper)) if papers else None


def _about(grades: Grades, entry: Entry) -> Child:
    return [line(el("strong", entry.label)), _facts(grades, entry)]


def _facts(grades: Grades, entry: Entry) -> Child:
    tally = grades.result(entry).tally
    facts = say(
        "{time}. Answered: {answered}. Right: {right}.",
        time=entry.time,
        answered=tally.answered,
        right=tally.right,
    )
    return [el("p", facts, " ", words.unchecked(tally)), source(entry)]


def to_settle(grades: Grades, filling: Filling | None) -> Node | None:
    """Who is who comes first, since which hand-in counts is asked of one pupil."""
    several = [each for each in grades.pupils if len(each.counted) > 1]
    if not (grades.disputed or grades.lookalikes or several):
        return None
    latest = ui.button(say("Count the latest of each resubmission"), do("latest"))
    return section(
        say("For you to settle"),
        listed(grades.disputed, lambda entry: _whose(grades, entry)),
        listed(grades.lookalikes, lambda group: _who(grades, group, filling)),
        ui.buttons(latest) if any(each.resubmitted for each in several) else None,
        listed(several, lambda pupil: _which(grades, pupil)),
    )


def _whose(grades: Grades, entry: Entry) -> Child:
    assert entry.uploader
    labels = {
        UPLOADER: say("Count it for the uploader, {pupil}", pupil=entry.uploader.label),
        NAMED: say("Count it for the name inside, {pupil}", pupil=entry.label),
    }
    return [
        line(el("strong", say("Whose work is this?")), data_key=f"whose {entry.key}"),
        line(words.dispute(entry)),
        _facts(grades, entry),
        ui.buttons(
            [ui.button(label, do("whose", entry.key, whose)) for whose, label in labels.items()],
            ui.button(say("Leave it out"), do("leave_out", entry.key, True)),
        ),
    ]


def _who(grades: Grades, group: Lookalikes, filling: Filling | None) -> Child:
    keys = [each.key for each in group.pupils]

    def member(pupil: Pupil) -> Child:
        earlier = group.pupils[: group.pupils.index(pupil)] if len(keys) > 2 else []
        same = [
            ui.button(say("The same pupil as {pupil}", pupil=e.label), do("same", pupil.key, e.key))
            for e in earlier
            if not e.differs_from(pupil)
        ]
        name = el("p", el("strong", pupil.label), " ", row_of_namesake(pupil, filling))
        return [name, _facts(grades, pupil.counted[-1]), ui.buttons(same) if same else None]

    different = say("They are different pupils")
    one = ui.button(say("They are one pupil"), do("same", *keys))
    return [
        line(group.cause),
        listed(group.pupils, member),
        ui.buttons(one if len(keys) == 2 else None, ui.button(different, do("different", *keys))),
    ]


def _which(grades: Grades, pupil: Pupil) -> Child:
    sources = pupil.sources

    def member(entry: Entry) -> Child:
        only = ui.button(say("Count only this one"), do("only", entry.key))
        other = ui.button(say("This is another pupil's"), do("separate", entry.key))
        return [_about(grades, entry), ui.buttons(only, other if sources > 2 else None)]

    different = ui.button(say("They are different pupils"), do("separate", pupil.counted[0].key))
    was_decided = sources == 1 and len(set(map(pupil.source, pupil.counted))) > 1
    again = ui.button(say("Ask again who is who"), do("ask_again", pupil.key))
    return [
        line(pupil.cause),
        listed(pupil.counted[::-1], member),
        ui.buttons(different) if sources == 2 else None,
        ui.aside(again) if was_decided else None,
    ]


def left_out(grades: Grades) -> Node | None:
    def one(entry: Entry) -> Child:
        back = ui.button(say("Count it again"), do("leave_out", entry.key, False))
        return [_about(grades, entry), ui.buttons(back)]

    drawn = listed(grades.left_out, one, most=300)
    return ui.drawer(say("Hand-ins that you left out"), drawn) if grades.left_out else None
