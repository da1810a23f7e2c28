"""What filling a roster will do, for the teacher to read first."""

from ginlib.course.gradebook import names
from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.roster import NEW_COLUMN
from ginlib.present.gradebook import words
from ginlib.text.catalogue import Phrase, Series, say, say_n

_MOST_SUGGESTED = 30  # looking for a near spelling is slow


def about_file(filling: Filling) -> list[Phrase]:
    file, lines = filling.roster.file, []
    if file.workbook:
        sheet = names.shown(file.workbook.sheet)
        lines.append(say('The sheet "{sheet}" was read. It comes back as CSV.', sheet=sheet))
    if file.sheet.text.startswith("\ufeffLastName"):
        lines.append(
            say(
                "This export starts with a byte-order mark, and some releases of Canvas then miss "
                "its names. If Canvas refuses it, export the names in one column."
            )
        )
    return lines


def summary(filling: Filling) -> list[Phrase]:
    if filling.obstacle:
        return [filling.obstacle.value]
    matching, filled = filling.matching, filling.filled
    lines = [
        say(
            "Marks to fill in: {filled}. Rows left as they are: {free}. Still to match: {open}.",
            filled=len(filled),
            free=len(filling.roster.rows) - len(filled),
            open=len(matching.unmatched),
        ),
        _column(filling),
    ]
    if n := sum(each.before not in ("", "-") for each in filled):
        lines.append(say_n("{n} mark there is replaced.", "{n} marks there are replaced.", n))
    if n := len(matching.waiting) + len(filling.grades.disputed):
        lines.append(say("No mark until you settle whose work it is, or which counts: {n}.", n=n))
    if filling.grades.slow:
        lines.append(words.slow(filling.grades))
    if matching.skipped:
        lines.append(say("Given no row by you: {n}.", n=len(matching.skipped)))
    if matching.other_numbers:
        lines.append(
            say(
                "None of the uploaders' numbers is in this roster. Check that it is for the same "
                "class and assignment."
            )
        )
        if not filling.roster.choices.names:
            lines.append(say("To match by name all the same, choose the column of names."))
    if filling.locked is None:
        lines.append(say("We cannot tell which rows are locked. Moodle will skip those."))
    return lines


def _column(filling: Filling) -> Phrase:
    out_of = f"{filling.out_of:g}"
    if filling.column == NEW_COLUMN:
        title = filling.grades.title
        return say('Marks go in a new column, "{title}", out of {n}.', title=title, n=out_of)
    title = filling.roster.title(filling.column)
    if filling.out_of == filling.grades.out_of:
        return say('Marks go in "{title}", out of {n}.', title=title, n=out_of)
    return say('Marks go in "{title}", scaled to {n} points.', title=title, n=out_of)


def report(filling: Filling) -> list[object]:
    """In plain text, for a terminal."""
    lines: list[object] = [*about_file(filling), *summary(filling)]
    for change in filling.changes:
        what = change.stays or f"{change.before or '-'} -> {change.mark}"
        lines.append(f"  {change.row.label}: {what}")
    for place, pupil in enumerate(filling.matching.unmatched):
        if place < _MOST_SUGGESTED and (rows := filling.matching.suggestions(pupil)):
            listed = Series(tuple(each.label for each in rows), "; ")
            lines.append(
                say("Not matched: {pupil}. It may be: {rows}.", pupil=pupil.label, rows=listed)
            )
        else:
            lines.append(say("Not matched: {pupil}.", pupil=pupil.label))
    return lines
