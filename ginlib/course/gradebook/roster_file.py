"""Finds the table in a class list's file: its separator, its heading and its rows."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from ginlib.course.gradebook import headings, names, sheets
from ginlib.course.gradebook.cells import Record, Sheet
from ginlib.course.gradebook.workbook import NOT_XLSX, Workbook, read_workbook
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 2_000_000, 5000, 1000
_LOOKED_AT = 30  # rows in which the heading may stand
NO_PUPILS = say(
    "The roster has no pupils under a heading. Export it again, or add a first row with the "
    "heading Name."
)


@dataclass(frozen=True)
class RosterFile:
    sheet: Sheet
    separator: str
    records: list[Record]  # the heading's, and those under it
    workbook: Workbook | None = None  # if `sheet` was made from one

    @cached_property
    def header(self) -> list[str]:
        return [cell.text for cell in self.records[0]]

    @cached_property
    def rows(self) -> list[list[str]]:
        """Each as long as the header."""
        width = len(self.header)
        return [([c.text for c in each] + [""] * width)[:width] for each in self.records[1:]]


def read_roster_file(
    data: bytes, encoding: str = "", *, sheet: str = "", separator: str = ","
) -> RosterFile:
    """`encoding` is for a file that is not Unicode. `sheet` and `separator` are for a workbook."""
    workbook = None
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # .xls, or a workbook with a password
        raise Unreadable(NOT_XLSX)
    if data.startswith(b"PK\3\4") and len(data) <= MOST_BYTES:
        workbook = read_workbook(data, sheet)
        source, separators = Sheet(sheets.write_rows(workbook.rows, separator)), separator
    else:
        source, separators = Sheet.read(data, MOST_BYTES, encoding), ",;\t|"
    _, separator, start = max((_heading(source, each) for each in separators), key=lambda h: h[0])
    records = list(islice(source.records(separator), start, start + MOST_ROWS + 2))
    if records and records[-1][0].text == "```":  # a fence, as copied from a chat
        records.pop()
    if not workbook or len(workbook.sheets) == 1 or len(records) > 1:
        _check(records)
    return RosterFile(source, separator, records or [[]], workbook)


def _heading(sheet: Sheet, separator: str) -> tuple[tuple[int, ...], str, int]:
    """How well this separator fits, and the place of the first row that is most like a heading."""
    rows = [
        tuple(cell.text.strip() for cell in each[:MOST_COLUMNS])
        for each in islice(sheet.records(separator), _LOOKED_AT + 20)
    ]
    widths = Counter(map(len, rows))
    # "Student" down a column is a role or a name, and "Name:" labels the cell beside it.
    seen = Counter(cell for row in dict.fromkeys(rows) for cell in enumerate(row[:40]))

    def score(place: int) -> tuple[int, ...]:
        row = rows[place]
        labelled = any(a.endswith(":") and b and not b.endswith(":") for a, b in pairwise(row))
        titles = [cell for column, cell in enumerate(row[:40]) if seen[column, cell] == 1]
        known = sum(headings.heading(cell) in headings.PERSON for cell in titles)
        full = 2 * sum(map(bool, row)) > len(row) and not row[0].startswith(("```", "sep="))
        return known * (not labelled), full and not labelled, widths[len(row)] * (len(row) > 1)

    start = max(range(len(rows[:_LOOKED_AT])), key=score, default=0)
    return score(start) if rows else (), separator, start


def _check(records: list[Record]) -> None:
    if len(records) < 2:
        raise Unreadable(NO_PUPILS)
    if len(records) > MOST_ROWS + 1 or max(map(len, records)) > MOST_COLUMNS:
        raise Unreadable(
            say(
                "A roster has at most {rows} rows and {columns} columns. Export one class.",
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
            )
        )
    for record in records:
        if any(cell.unclosed for cell in record):
            raise Unreadable(
                say("The roster has a quotation mark that is never closed. Export it again.")
            )
        if any(cell.text.strip() for cell in record[len(records[0]) :]):
            raise Unreadable(
                say(
                    'The row that starts with "{start}" has more cells than the heading. '
                    "Put quotes around a name that holds a comma, or export the roster again.",
                    start=names.shown(record[0].text, 30),
                )
            )
