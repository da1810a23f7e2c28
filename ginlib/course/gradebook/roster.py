"""A class list as Canvas, Moodle or a spreadsheet exports it.

The layouts follow Canvas's `lib/gradebook_importer.rb` and Moodle's import tests.
"""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from unicodedata import normalize

from ginlib.course.classroom.assignment import same_id
from ginlib.course.gradebook import names
from ginlib.storage.decoding import NOT_TEXT, decode_any
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 2_000_000, 5000, 1000
_LOOKED_AT = 30  # lines in which the header may stand
_OPEN_QUOTE = say("The roster has a quotation mark that is never closed. Export it again.")


def _heading(cell: str) -> str:
    """The same for "Last name", "LastName" and "LAST_NAME"."""
    return "".join(map(names.loose, re.findall(r"[^\W_]+", normalize("NFC", cell[:60]))))


def _either(text: str) -> frozenset[str]:
    return frozenset(map(_heading, text.split(",")))


_WHOLE = _either(
    "student, pupil, name, full name, student name, pupil name, ime i prezime, prezime i ime, "
    "puno ime, ucenik, ime i prezime ucenika, prezime i ime ucenika"
)
_GIVEN = _either("first name, given name, forename, ime, ime ucenika")
_FAMILY = _either("last name, surname, family name, prezime, prezime ucenika")
_IDS = _either(
    "id, sis user id, sis login id, integration id, id number, id broj, student id, pupil id, "
    "username, korisnicko ime, identifier, identifikator, email, email address, "
    "adresa e-poste, e-posta, imejl, school number, student number, login, redni broj"
)
_OTHERS = _either(
    "section, root account, institution, department, group, class, status, odeljenje, grupa, "
    "institucija, last downloaded from this course"
)
_GRADE, _MAXIMUM = _either("grade, ocena"), _either("maximum grade, maksimalna ocena")


@dataclass(frozen=True)
class Pupil:
    line: int  # in `Roster.rows`
    name: str
    ids: tuple[str, ...]
    key: str  # the same in a later export of the class

    @property
    def label(self) -> str:
        name = names.shown(self.name)
        return f"{name} ({names.shown(self.ids[0], 40)})" if self.ids else name


@dataclass(frozen=True)
class Roster:
    header: list[str]
    rows: list[list[str]]  # each as long as the header
    separator: str
    encoding: str = ""  # what the file was read as, if it was not Unicode

    @cached_property
    def _titles(self) -> list[str]:
        return list(map(_heading, self.header))

    def _columns(self, headings: Collection[str]) -> list[int]:
        return [place for place, title in enumerate(self._titles) if title in headings]

    @cached_property
    def _name_columns(self) -> list[int]:
        whole, given, family = (self._columns(each)[:1] for each in (_WHOLE, _GIVEN, _FAMILY))
        if family and (given or whole):  # beside "Surname", "Name" is the given name
            return (given or whole) + family
        return whole or given

    @cached_property
    def points_row(self) -> int | None:
        """Canvas has one, under the header."""
        for line, row in enumerate(self.rows[:5]):
            if any(_heading(row[place]) == "pointspossible" for place in self._person_columns):
                return line
        return None

    @cached_property
    def _person_columns(self) -> list[int]:
        return self._columns(_WHOLE | _GIVEN | _FAMILY | _IDS)

    @cached_property
    def pupils(self) -> list[Pupil]:
        found, ids = [], self._columns(_IDS)
        seen: dict[str, int] = {}
        for line, row in enumerate(self.rows):
            name = " ".join(row[place].strip() for place in self._name_columns).strip()
            own = tuple(filter(None, (row[place].strip() for place in ids)))
            if (name or own) and line != self.points_row:
                key = "|".join([names.exact(name), *map(same_id, own)])
                seen[key] = seen.get(key, 0) + 1  # namesakes in a list that has no ids
                found.append(Pupil(line, name, own, f"{key}|{seen[key]}"))
        return found

    @cached_property
    def worksheet(self) -> tuple[int, int] | None:
        """The columns of the grade and its maximum, in Moodle's grading worksheet."""
        grade, maximum = self._columns(_GRADE), self._columns(_MAXIMUM)
        return (grade[0], maximum[0]) if grade and maximum else None

    @cached_property
    def mark_columns(self) -> list[int]:
        """Those that may take a mark."""
        if self.worksheet:
            return [self.worksheet[0]]
        taken = {*self._person_columns, *self._columns(_OTHERS)}
        free = [place for place, cell in enumerate(self.header) if place not in taken and cell]
        if self.points_row is None:
            return free
        points = self.rows[self.points_row]
        return [place for place in free if "(" not in points[place]]  # not "(read only)"

    def maximum(self, column: int, line: int) -> float | None:
        """What full marks are worth in this cell, if the roster says."""
        if self.worksheet:
            return number(self.rows[line][self.worksheet[1]])
        return None if self.points_row is None else number(self.rows[self.points_row][column])

    @cached_property
    def decimal_comma(self) -> bool:
        cells = [cell.strip() for row in self.rows for cell in row]
        for sign in ",.":
            if any(re.fullmatch(rf"\d+[{sign}]\d\d?", cell) for cell in cells):
                return sign == ","
        return self.separator == ";"


def number(cell: str) -> float | None:
    """
    >>> [number(cell) for cell in ("10.00", " 12,5", "1,000.00", "1.000,00", "(read only)")]
    [10.0, 12.5, 1000.0, 1000.0, None]
    """
    text = "".join(normalize("NFKC", cell).split())
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d+))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


class PerhapsMisread(Unreadable):
    """No roster as it was read, though it may be one in another encoding."""

    def __init__(self, phrase: Phrase, encoding: str = "") -> None:
        super().__init__(phrase)
        self.encoding = encoding


def read_roster(data: bytes, encoding: str = "") -> Roster:
    """`encoding` is the teacher's word for a file that is not Unicode."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(say("That is a workbook or a zip. Export or save the roster as CSV."))
    text, encoding = decode_any(data, limit=MOST_BYTES, encoding=encoding)
    if "\0" in text:
        raise Unreadable(NOT_TEXT)
    lines = text.rstrip().removesuffix("\n```").split("\n")  # a fence, as copied from a chat
    known = _WHOLE | _GIVEN | _FAMILY | _IDS
    best, start, separator = 0, 0, ","
    for place, line in enumerate(lines[:_LOOKED_AT]):
        for each in ",;\t|":
            titles = [_heading(cell.strip(' "')) for cell in line.split(each, 40)[:40]]
            score = 2 * sum(title in known for title in titles) - (len(titles) == 1)
            if score > best:
                best, start, separator = score, place, each
    if not best:
        no_heading = say(
            'The roster has no heading such as "Student", "Name", "First name" or "ID". '
            "Export it as CSV, or add a first row with the heading Name."
        )
        raise PerhapsMisread(no_heading, encoding) if encoding else Unreadable(no_heading)
    roster = Roster(*_table("\n".join(lines[start:]), separator), separator, encoding)
    if not roster.pupils:
        raise Unreadable(say("The roster has a heading and no pupils. Export it again."))
    return roster


def _table(text: str, separator: str) -> tuple[list[str], list[list[str]]]:
    text = re.sub(rf'(?<={re.escape(separator)}) +(?=")', "", text)  # a quote after ", "
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator)
        filled = (row for row in reader if any(map(str.strip, row)))
        header, *rows = islice(filled, MOST_ROWS + 2)
    except csv.Error:
        raise Unreadable(_OPEN_QUOTE) from None
    width = max(map(len, [header, *rows]))
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise Unreadable(
            say(
                "A roster has at most {rows} rows and {columns} columns. Export one class.",
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
            )
        )
    for row in rows:
        if any(map(str.strip, row[len(header) :])):
            raise Unreadable(
                say(
                    'The row that starts with "{start}" has more cells than the heading. '
                    "Put quotes around a name that holds a comma, or export the roster again.",
                    start=names.shown(row[0], 30),
                )
            )
        if "\n" in row[-1].strip() and len(row) < max(2, len(header)):
            raise Unreadable(_OPEN_QUOTE)
    return header, [(row + [""] * len(header))[: len(header)] for row in rows]
