"""What the columns of a class list mean, as Canvas, Moodle or a spreadsheet exports it.

The layouts follow Canvas's `lib/gradebook_importer.rb` and Moodle's `gradingtable.php`. A system
is known by the shape of its cells, since it translates its headings.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

from ginlib.course.classroom.assignment import same_id
from ginlib.course.gradebook import headings, names
from ginlib.course.gradebook.headings import heading
from ginlib.course.gradebook.marking import digest
from ginlib.course.gradebook.pupils import grouped
from ginlib.course.gradebook.roster_file import RosterFile
from ginlib.course.gradebook.uploaders import CANVAS, MOODLE, Uploader
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError

NEW_COLUMN = -1


@dataclass(frozen=True)
class Choices:
    """The teacher's word on a roster. What is `None` is taken from its headings."""

    names: tuple[int, ...] | None = None  # columns
    ids: tuple[int, ...] | None = None
    mark: int | None = None
    out_of: float | None = None


@dataclass(frozen=True)
class Row:
    line: int  # in `RosterFile.rows`
    name: str
    ids: tuple[str, ...]
    key: str  # the same in a later export of the class
    account: Uploader | None  # as the system's zip would name them
    detail: str = ""  # what tells them from a namesake

    @property
    def label(self) -> str:
        name, more = names.shown(self.name), names.shown(self.detail or "".join(self.ids[:1]), 60)
        return f"{name} ({more})" if name and more else name or more


@dataclass(frozen=True)
class Roster:
    file: RosterFile
    choices: Choices = Choices()

    # Columns

    def _headed(self, titles: Collection[str]) -> list[int]:
        return [place for place, cell in enumerate(self.file.header) if heading(cell) in titles]

    def title(self, column: int) -> str:
        return names.shown(self.file.header[column]) or f"#{column + 1}"

    def column_named(self, typed: str, among: Sequence[int] | None = None) -> int:
        """By its heading, with or without what follows in brackets; else by its number, from 1."""
        among = range(len(self.file.header)) if among is None else among
        wanted = names.shown(typed).casefold()
        titles = {place: self.title(place).casefold() for place in among}
        found = (
            [place for place, title in titles.items() if wanted == title]
            or [place for place, title in titles.items() if wanted == title.rpartition(" (")[0]]
            or [place for place in titles if wanted == str(place + 1)]
        )
        if len(found) != 1:
            raise GinError(
                say(
                    'No one column that fits is called "{typed}". Give one of these, or its '
                    "number: {known}",
                    typed=names.shown(typed),
                    known=self.listed(among),
                )
            )
        return found[0]

    def listed(self, columns: Sequence[int]) -> str:
        return names.shown("; ".join(f"{each + 1} {self.title(each)}" for each in columns), 800)

    @cached_property
    def name_columns(self) -> tuple[int, ...]:
        if self.choices.names is not None:
            return self.choices.names
        kinds = headings.WHOLE, headings.GIVEN, headings.FAMILY
        whole, given, family = (tuple(self._headed(each)[:1]) for each in kinds)
        if family and (given or whole):  # beside "Surname", "Name" is the given name
            return (given or whole) + family
        return whole or given

    @cached_property
    def id_columns(self) -> tuple[int, ...]:
        if self.choices.ids is not None:
            return self.choices.ids
        return tuple(self._headed(headings.IDS)) or ((0,) if self._participants else ())

    @cached_property
    def needs_pointing(self) -> bool:
        """Whether names may stand under a heading that we do not know."""
        if self.choices.names is not None or self.choices.ids is not None:
            return not (self.name_columns or self.id_columns)
        if self.name_columns or (self._participants and self._headed(headings.GRADE)):
            return False
        known = self._headed(headings.IDS | headings.NOT_MARKS)
        others = (each for each in range(len(self.file.header)) if each not in known)
        return not self.id_columns or any(
            re.search(r"[^\W\d_]", cell) for each in others for cell in self._cells(each)
        )

    def _cells(self, column: int) -> list[str]:
        """Those of the pupils."""
        return [self.file.rows[line][column].strip() for line in self._lines]

    @cached_property
    def _lines(self) -> list[int]:
        first = 0 if self.points_row is None else self.points_row + 1
        rows = self.file.rows
        return [line for line in range(first, len(rows)) if rows[line] != self.file.header]

    # Canvas

    @cached_property
    def points_row(self) -> int | None:
        """Under the heading. In any language, it is indented and has no id."""
        for line, row in enumerate(self.file.rows[:5]):
            indented = re.match(r" {4}\S", row[0]) and self._headed({"sisloginid", "sisuserid"})
            if indented or any(heading(cell) == "pointspossible" for cell in row[:8]):
                return line
        return None

    # Moodle

    @cached_property
    def _participants(self) -> dict[int, str]:
        """By line. A grading worksheet starts each with a word and a number: "Participant 4701"."""
        if not self._lines or len(self.file.header) < 4:
            return {}
        column = next(iter(self._headed({"identifier", "identifikator"})), 0)
        found = [re.fullmatch(r"(\D{5,}?)(\d+)", cell) for cell in self._cells(column)]
        numbered = {line: each for line, each in zip(self._lines, found, strict=True) if each}
        if 2 * len(numbered) <= len(found) or len({each[1] for each in numbered.values()}) > 1:
            return {}
        if len({each[2] for each in numbered.values()}) < len(numbered):
            return {}
        has_maximum = any(map(self._is_maximum, range(2, len(self.file.header))))
        if column in self.name_columns or not (has_maximum or self._headed(headings.SCALE)):
            return {}
        return {line: each[2] for line, each in numbered.items()}

    def _is_maximum(self, column: int) -> bool:
        """A number, or a scale with a line for each step, that is the same for all."""
        if column in self._headed(headings.MAXIMUM):
            return True
        first, *others = self._cells(column)
        same = all(each == first for each in others)
        return same and bool(re.fullmatch(r"\d+[.,]\d+", first) or re.search("[\r\n]", first))

    @property
    def is_worksheet(self) -> bool:
        """Moodle reads marks from one column of it, and from no other."""
        return bool(self._participants)

    @cached_property
    def grade_column(self) -> int | None:
        """The one that the heading of a maximum, or of a scale, belongs to."""
        grade = self._headed(headings.GRADE)
        return grade[0] if grade and self._headed(headings.MAXIMUM | headings.SCALE) else None

    def _maximum_column(self, column: int) -> int | None:
        if column == self.grade_column:
            return self._headed(headings.MAXIMUM | headings.SCALE)[0]
        return column + 1 if self.is_worksheet and column != NEW_COLUMN else None

    def is_scale(self, column: int) -> bool:
        beside = self._maximum_column(column)
        if beside is None:
            return False
        has_steps = any(re.search("[\r\n]", cell) for cell in self._cells(beside))
        return has_steps or beside in self._headed(headings.SCALE)

    def locked(self, column: int) -> set[int] | None:
        """The lines whose grade Moodle will not change. `None` if its word for it is unknown."""
        named = self._headed(headings.CHANGEABLE)
        if not (named or (self.is_worksheet and column != NEW_COLUMN)):
            return set()
        for each in named or range(column + 2, len(self.file.header))[:3]:
            words = dict(zip(self._lines, map(heading, self._cells(each)), strict=True))
            if named or set(words.values()) <= headings.YES | headings.NO:
                return {line for line, word in words.items() if word in headings.NO}
        return set() if self._headed({"maximumgrade"}) else None

    @cached_property
    def is_grade_export(self) -> bool:
        """Moodle's. It gives no maximum, and its import does not rescale."""
        last = self._cells(-1) if self.file.header else []
        stamped = len(set(last)) == 1 and re.fullmatch(r"[12]\d{9}", last[0])
        real = any(cell.strip().endswith("(Real)") for cell in self.file.header)
        return bool(stamped or real or self._headed(headings.DOWNLOADED))

    # Marks

    @cached_property
    def mark_columns(self) -> list[int]:
        """Those that may take a mark."""
        if self.grade_column is not None:
            return [self.grade_column]
        header = self.file.header
        taken = {*self.name_columns, *self.id_columns}
        taken |= {*self._headed(headings.PERSON | headings.NOT_MARKS)}
        free = [place for place, cell in enumerate(header) if place not in taken and cell.strip()]
        if self.is_worksheet:
            return [each for each in free if each + 1 in free and self._is_maximum(each + 1)]
        if self.points_row is not None:
            points = self.file.rows[self.points_row]
            return [place for place in free if "(" not in points[place]]  # not "(read only)"
        shown_otherwise = "(Letter)", "(Percentage)", "(Feedback)"
        return [place for place in free if not header[place].strip().endswith(shown_otherwise)]

    def maximum(self, column: int, line: int) -> float | None:
        """What full marks are worth in this cell, if the roster says."""
        return number(self._maximum_cell(column, line)) or None

    def _maximum_cell(self, column: int, line: int) -> str:
        if (beside := self._maximum_column(column)) is not None:
            return self.file.rows[line][beside]
        if self.points_row is None or column == NEW_COLUMN:
            return ""
        return self.file.rows[self.points_row][column]

    def needs_maximum(self, column: int) -> bool:
        """Whether a system takes a mark here as out of something that the roster does not say."""
        in_canvas = self.points_row is not None and column != NEW_COLUMN
        is_scaled = self.is_grade_export or in_canvas or self._maximum_column(column) is not None
        return is_scaled and not all(self.maximum(column, row.line) for row in self.rows)

    def decimal_sign(self, column: int) -> str:
        """That of the marks and maximums; else the one that goes with the separator."""
        from_system = self.points_row is not None or self.is_grade_export
        columns = [] if column == NEW_COLUMN else [column]
        columns += self.mark_columns if from_system else []
        cells = (
            cell
            for each in columns
            for line in self._lines
            for cell in (self._maximum_cell(each, line), self.file.rows[line][each])
        )
        for cell in cells:
            if (found := re.search(r"([.,])\d+\s*$", cell)) and number(cell) is not None:
                return found[1]
        return "," if self.file.separator == ";" else "."

    # Pupils

    @cached_property
    def rows(self) -> list[Row]:
        found, seen = [], dict[str, int]()
        for line in self._lines:
            cells = self.file.rows[line]
            name = " ".join(cells[place].strip() for place in self.name_columns).strip()
            ids = tuple(filter(None, (cells[place].strip() for place in self.id_columns)))
            if name or ids:
                key = "|".join([names.exact(name), *map(same_id, ids)])
                seen[key] = seen.get(key, 0) + 1  # namesakes in a list that has no ids
                found.append(Row(line, name, ids, f"{key}|{seen[key]}", self._account(line)))
        details: dict[Row, str] = {}
        for namesakes in grouped(found, lambda row: filter(None, [names.loose(row.name)])).values():
            if len(namesakes) > 1:
                details |= zip(namesakes, self._details(namesakes), strict=True)
        return [replace(row, detail=details.get(row, "")) for row in found]

    def _account(self, line: int) -> Uploader | None:
        if line in self._participants:
            return Uploader(MOODLE, self._participants[line])
        if self.points_row is not None and self._canvas_ids:
            return Uploader(CANVAS, self.file.rows[line][self._canvas_ids[0]].strip())
        return None

    @cached_property
    def _canvas_ids(self) -> list[int]:
        return self._headed({"id"})

    def _details(self, namesakes: Sequence[Row]) -> list[str]:
        """Cells that differ for each of them. An address says more to a teacher than a number."""
        rows = (self.file.rows[row.line] for row in namesakes)
        columns = [[cell.strip() for cell in each] for each in zip(*rows, strict=True)]
        places = [place for place, cells in enumerate(columns) if len(set(cells)) == len(cells)]
        places = [place for place in places if place not in self.name_columns]
        if not places:
            return [str(say("pupil {n} in the list", n=self._order[row.line])) for row in namesakes]
        best = min(
            places,
            key=lambda place: (
                not all("@" in cell for cell in columns[place]),
                not all(columns[place]),
                place not in self._headed(headings.NOT_MARKS - {"status"}),
                place not in self.id_columns,
                self.file.header[place] != "SIS Login ID",
            ),
        )
        titled = best not in self.id_columns and "@" not in columns[best][0]
        return [f"{self.title(best)}: {cell}" if titled else cell for cell in columns[best]]

    @cached_property
    def _order(self) -> dict[int, int]:
        return {line: place for place, line in enumerate(self._lines, 1)}

    @cached_property
    def id(self) -> str:
        """The same for the same pupils in the same order, whatever their marks."""
        return digest([row.key for row in self.rows])


def number(cell: str) -> float | None:
    """
    >>> [number(cell) for cell in ("10.00", " 12,5", "1,000.00", "1.000,00", "1,000", "EX")]
    [10.0, 12.5, 1000.0, 1000.0, None, None]
    """
    text = "".join(normalize("NFKC", cell).split())
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d+))?", text)
    if not found or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):  # one, or a thousand?
        return None
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}")


def read_out_of(typed: str) -> float:
    if most := number(typed):
        return most
    raise GinError(say("Give what full marks are worth as a number above 0, such as 10 or 100."))
