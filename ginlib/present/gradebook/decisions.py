"""What the gradebook asks the teacher to look at and settle."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ginlib.course.gradebook import names, roster
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.duplicates import Duplicates
from ginlib.course.gradebook.filling import NEW_COLUMN, Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import Entry
from ginlib.course.gradebook.unpacking import LegacyFile
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.gradebook import words
from ginlib.present.gradebook.results import line, section
from ginlib.text.catalogue import Series, say, say_n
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


def _listed(items: Sequence[T], draw: Callable[[T], Child], most: int = 10) -> Child:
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
        _listed(words.refusals(book), line, most=100),
        ui.buttons(ui.button(say("Clear this list"), do("forget"))),
    ).having(data_key="refused")


def _encoding_menu(file: LegacyFile, sample: Sequence[str], action: str) -> Child:
    """With the names that another encoding would change, so that the teacher can judge."""
    options = {name: f"{script} ({name})" for name, script in _ENCODINGS.items()}
    telling = [names.shown(each, 40) for each in sample if not each.isascii()][:3]
    return [
        line(words.read_as(file.name, file.encoding)),
        line(el("strong", "; ".join(telling))) if telling else None,
        ui.choice(say("Encoding"), options, file.encoding, action),
    ]


def legacy_files(book: Gradebook) -> Node | None:
    def one(file: LegacyFile) -> Child:
        pupils = [each.name for each in book.entries_from(file)]
        return _encoding_menu(file, pupils, do("encoding", file.name))

    files = book.legacy_files
    return section(say("Check the spelling"), _listed(files, one, most=100)) if files else None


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
        return [_listed(entries, one, most=5), ui.buttons(switch)]

    return section(say("Kept apart"), _listed([*papers.values()], paper)) if papers else None


def _about(grades: Grades, entry: Entry) -> Child:
    tally = grades.result(entry).tally
    facts = say(
        "{time}. Answered: {answered}. Right: {right}.",
        time=entry.time,
        answered=tally.answered,
        right=tally.right,
    )
    return [line(el("strong", entry.label)), line(facts), ui.note(words.file_name(entry.file))]


def duplicates(grades: Grades) -> Node | None:
    def one(group: Duplicates) -> Child:
        def member(entry: Entry) -> Child:
            only = ui.button(say("Count only this one"), do("only", entry.key))
            out = ui.button(say("Leave it out"), do("leave_out", entry.key, True))
            return [
                _about(grades, entry),
                ui.buttons(only, out if len(group.entries) > 2 else None),
            ]

        distinct = ui.button(say("They are different pupils"), do("distinct", group.entries[0].key))
        doubt = None if group.resubmitted and group.one_name else ui.buttons(distinct)
        return [line(group.cause), _listed(group.entries, member), doubt]

    if not grades.duplicates:
        return None
    latest = ui.button(say("Count the latest of each resubmission"), do("latest"))
    return section(
        say("For you to settle"),
        ui.note(say("Until you do, each of these has a row of its own.")),
        ui.buttons(latest) if any(each.resubmitted for each in grades.duplicates) else None,
        _listed(grades.duplicates, one),
    )


def left_out(grades: Grades) -> Node | None:
    def one(entry: Entry) -> Child:
        back = ui.button(say("Count it again"), do("leave_out", entry.key, False))
        return [_about(grades, entry), ui.buttons(back)]

    listed = _listed(grades.left_out, one, most=300)
    return ui.drawer(say("Hand-ins that you left out"), listed) if grades.left_out else None


def roster_section(
    filling: Filling | None, legacy: LegacyFile | None, rematching: str, status: Child
) -> Node:
    label = say("Choose another roster") if filling else say("Choose a roster (CSV)")
    chooser = ui.file_button(label, do("roster"), most_bytes=roster.MOST_BYTES)
    listed = [each.name for each in filling.roster.pupils] if filling else []
    encodings = _encoding_menu(legacy, listed, do("roster_encoding")) if legacy else None
    if not filling:
        advice = say(
            "Give a class list from Canvas, Moodle or a spreadsheet, and get it back with the "
            "marks in."
        )
        return section(
            say("Fill in a roster"), ui.note(advice), ui.buttons(chooser), encodings, status
        )
    header = filling.roster.header
    columns: dict[str, object] = {str(NEW_COLUMN): say("A new column")}
    columns |= {str(place): names.shown(header[place]) for place in filling.roster.mark_columns}
    entries = [each for each in filling.grades.counted if each.key == rematching]
    entries += [each.entry for each in filling.unmatched if each.entry.key != rematching]
    return section(
        say("Fill in a roster"),
        el("div", map(line, filling.report()), data_key="roster"),
        encodings,
        ui.choice(say("Column for the marks"), columns, str(filling.column), do("column")),
        _listed(entries, lambda entry: _question(filling, entry), most=5),
        ui.buttons(ui.button(say("Download the filled roster"), do("fill"), main=True), chooser),
        status,
        _matches(filling),
    )


def _question(filling: Filling, entry: Entry) -> Child:
    suggested = [
        ui.button(say("It is {row}", row=each.label), do("match", entry.key, each.key))
        for each in filling.suggestions(entry)
    ]
    rows = {"": say("Choose…"), **{each.key: each.label for each in filling.free}}
    menu = ui.choice(say("Or another row"), rows, "", name="row")
    question = say(
        "Which row is for {pupil}, handed in {time}?", pupil=entry.label, time=entry.time
    )
    return [
        line(question, data_key=f"match {entry.key}"),
        ui.buttons(suggested, ui.button(say("No row"), do("match", entry.key, ""))),
        ui.form(do("match_chosen", entry.key), menu, ui.submit(say("Match"), main=False)),
    ]


def _matches(filling: Filling) -> Node:
    def one(pair: tuple[Entry, object]) -> Child:
        entry, row = pair
        change = ui.button(say("Change"), do("rematch", entry.key))
        return el(
            "div", el("div", line(el("strong", entry.label)), line(row)), change, class_="gin-title"
        )

    pairs: list[tuple[Entry, object]] = [(each.entry, say("No row")) for each in filling.skipped]
    for pupil, result in filling.matched.items():
        pairs.append((result.entry, Series((pupil.label, filling.mark(pupil)), ": ")))
    pairs.sort(key=lambda pair: pair[0].decided.row is None)  # the teacher's own come first
    blank = Series(tuple(each.label for each in filling.free[:100]), "; ")
    return ui.drawer(
        say("See who gets which mark"),
        _listed(pairs, one, most=100),
        line(say("Left as they were: {rows}", rows=blank)) if filling.free else None,
    )
