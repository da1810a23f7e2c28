"""The part of the gradebook's page that fills in a roster."""

from base64 import b64encode

from ginlib.course.gradebook import names
from ginlib.course.gradebook.filling import Change, Filling, Obstacle
from ginlib.course.gradebook.matching import Matching
from ginlib.course.gradebook.pupils import Pupil
from ginlib.course.gradebook.roster import NEW_COLUMN, Roster
from ginlib.course.gradebook.roster_file import MOST_BYTES
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.gradebook import parts, results, roster_words
from ginlib.present.gradebook.decisions import encoding_menu, listed
from ginlib.present.gradebook.opened import OpenRoster
from ginlib.present.gradebook.parts import line
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.markup import Child, Node, el

_TITLE = say("Fill in a roster")


def section(
    file: OpenRoster | None, filling: Filling | None, *, rematching: str, page: int, status: Child
) -> Node:
    label = say("Choose another roster") if file else say("Choose a roster (CSV or .xlsx)")
    chooser = ui.file_button(label, do("roster"), most_bytes=MOST_BYTES)
    if not (file and filling):
        advice = say(
            "Give a class list from Canvas, Moodle or a spreadsheet, and get it back with the "
            "marks in."
        )
        return parts.section(_TITLE, ui.note(advice), ui.buttons(chooser), status)
    obstacle = filling.obstacle
    lines = [*roster_words.about_file(filling), *roster_words.summary(filling)]
    return parts.section(
        _TITLE,
        el("div", line(el("strong", names.shown(file.name))), map(line, lines), data_key="roster"),
        _reading(file),
        None if obstacle is Obstacle.NO_PUPILS else _who(filling.roster, obstacle is Obstacle.WHO),
        _where(filling) if obstacle in (None, Obstacle.WHERE, Obstacle.OUT_OF) else None,
        None if obstacle else [_questions(filling.matching, rematching), _changes(filling, page)],
        ui.buttons(None if obstacle else _download(file, filling), chooser),
        status,
    )


def _download(file: OpenRoster, filling: Filling) -> Node:
    label = say("Download the filled roster")
    if file.is_utf_8:
        return ui.button(label, do("fill"), main=True)
    # A presenter's download is always UTF-8, and this file must keep its own encoding.
    address = "data:text/csv;base64," + b64encode(filling.write()).decode()
    return el("a", label, href=address, download=file.filled_name, class_="gin-button gin-main")


def _reading(opened: OpenRoster) -> Child:
    file = opened.roster.file
    if file.workbook and len(file.workbook.sheets) > 1:
        options = {each: names.shown(each) for each in file.workbook.sheets}
        return ui.choice(say("Sheet"), options, file.workbook.sheet, do("sheet"))
    if encoding := file.sheet.legacy_encoding:
        sample = [row.name for row in opened.roster.rows] or file.header
        return encoding_menu(opened.name, encoding, sample, do("roster_encoding"))
    return None


def _who(roster: Roster, asking: bool) -> Node:
    """Each column comes with its first cell, for a teacher who does not know the heading either."""
    header, rows = roster.file.header, roster.file.rows
    first = rows[-1] if roster.points_row is not None else rows[0]
    options: dict[str, object] = {"": say("No such column")}
    for place in range(len(header)):
        sample = names.shown(first[place], 24)
        options[str(place)] = roster.title(place) + (f": {sample}" if sample else "")

    def menu(label: Phrase, name: str, columns: tuple[int, ...]) -> Node:
        return ui.choice(label, options, str(columns[0]) if columns else "", name=name)

    form = ui.stacked_form(
        do("who"),
        menu(say("Name, or first name"), "name", roster.name_columns),
        menu(say("Surname, if it is apart"), "surname", roster.name_columns[1:]),
        menu(say("Id, login or e-mail address"), "id", roster.id_columns),
        ui.submit(say("Use these columns"), main=asking),
    ).having(data_key=f"who {roster.id} {len(header)}")
    return form if asking else ui.drawer(say("Columns of names and ids"), form)


def _where(filling: Filling) -> Child:
    roster = filling.roster
    options: dict[str, object] = {"": say("Choose…")} if filling.obstacle is Obstacle.WHERE else {}
    for each in filling.columns:
        options[str(each)] = say("A new column") if each == NEW_COLUMN else roster.title(each)
    menu = ui.choice(say("Column for the marks"), options, str(filling.column), do("column"))
    if filling.obstacle is Obstacle.WHERE or filling.stated_maximum:
        return menu
    typed = "" if filling.obstacle else f"{filling.out_of:g}"
    field = ui.text_field(say("Out of"), "out_of", typed, inputmode="decimal", size=6)
    apply = ui.submit(say("Scale the marks"), main=bool(filling.obstacle))
    return [menu, ui.form(do("out_of"), field, apply)]


def _questions(matching: Matching, rematching: str) -> Child:
    pupils = [each for each in matching.grades.pupils if each.key == rematching]
    pupils += [each for each in matching.unmatched if each.key != rematching]
    return listed(pupils, lambda pupil: _question(matching, pupil), most=5)


def _question(matching: Matching, pupil: Pupil) -> Child:
    suggested = [
        ui.button(say("It is {row}", row=each.label), do("match", pupil.key, each.key))
        for each in matching.suggestions(pupil)
    ]
    rows = {"": say("Choose…"), **{each.key: each.label for each in matching.free}}
    menu = ui.choice(say("Or another row"), rows, "", name="row")
    entry = pupil.counted[-1]
    question = say(
        "Which row is for {pupil}, handed in {time}?", pupil=pupil.label, time=entry.time
    )
    return [
        line(question, data_key=f"match {pupil.key}"),
        results.source(entry),
        ui.buttons(suggested, ui.button(say("No row"), do("match", pupil.key, ""))),
        ui.form(do("match_chosen", pupil.key), menu, ui.submit(say("Match"), main=False)),
    ]


def _change_button(pupil: Pupil) -> Node:
    name = say("Change the row of {pupil}", pupil=pupil.label)
    return ui.button(say("Change"), do("rematch", pupil.key), aria_label=name)


def _changes(filling: Filling, page: int) -> Child:
    def row(change: Change) -> list[Child]:
        whose = el("small", say("Hand-in: {pupil}", pupil=change.pupil.label))
        stays = el("small", change.stays, class_="gin-flag") if change.stays else None
        before = names.shown(change.before, 12)
        new = [f"{before} → " if before else None, el("strong", change.mark)]
        mark = (before or "–") if change.stays else new
        return [[change.row.label, whose, stays], mark, _change_button(change.pupil)]

    matching, title = filling.matching, say("What will change")
    changes = sorted(filling.changes, key=lambda each: not each.stays)  # what needs a look is first
    menu, shown = parts.paged(changes, page, do("changes_page"))
    rows = list(map(row, shown))
    for pupil in matching.skipped[: parts.PAGE]:
        rows.append([[say("No row"), el("small", pupil.label)], "–", _change_button(pupil)])
    others = [each.label for each in filling.roster.rows if each not in matching.matched]
    blank = Series((*others[:100], *["…"] * (len(others) > 100)), "; ")
    header = [say("Row"), say("Mark"), say("Match")]
    return [
        [el("h3", title), menu, parts.table(title, header, rows)] if rows else None,
        ui.drawer(say("Other rows, which stay as they are"), line(blank)) if others else None,
    ]
