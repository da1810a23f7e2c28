"""Writes each pupil's mark in their row of a roster, and changes nothing else."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from ginlib.course.gradebook import names, sheets
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.matching import Matching
from ginlib.course.gradebook.pupils import Pupil
from ginlib.course.gradebook.roster import NEW_COLUMN, Roster, Row, number
from ginlib.course.gradebook.roster_file import NO_PUPILS
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError

_UNCHECKED = say("No mark while this pupil's code is unchecked.")


class Obstacle(Enum):
    """Why no mark can be filled in yet."""

    NO_PUPILS = NO_PUPILS
    WHO = say("Which columns of the roster hold the pupils' names or ids?")
    WHERE = say("Which column of the roster takes the marks?")
    SCALE = say(
        "This assignment is graded on a scale, which cannot be filled in. Grade it in points in "
        "Moodle and export it again, or enter the marks by hand."
    )
    OUT_OF = say(
        "Out of what? The roster does not say what full marks are worth, and the import will not "
        "rescale them. In Moodle it is 100, unless you changed it."
    )


@dataclass(frozen=True)
class Change:
    row: Row
    pupil: Pupil
    before: str
    mark: str
    stays: Phrase | None  # why the cell is left as it is


class Filling:
    def __init__(self, grades: Grades, roster: Roster) -> None:
        self.grades, self.roster = grades, roster
        self.matching = Matching(grades, roster)
        chosen = roster.choices.mark
        self.column = chosen if chosen in self.columns else self._own_column()

    @property
    def columns(self) -> list[int]:
        """Those that the teacher may choose for the marks."""
        return ([] if self.roster.is_worksheet else [NEW_COLUMN]) + self.roster.mark_columns

    def _own_column(self) -> int:
        """The one that bears the assignment's title, as Canvas or Moodle writes it."""
        if self.roster.grade_column is not None:
            return self.roster.grade_column
        title = re.escape(self.grades.title)
        named = re.compile(rf"(\w+: |')?{title}( \((\d+|Real)\))?", re.IGNORECASE)
        header = self.roster.file.header
        found = [
            place
            for place in self.roster.mark_columns
            if named.fullmatch(names.shown(header[place], 200))
        ]
        return found[0] if len(found) == 1 else NEW_COLUMN

    @cached_property
    def obstacle(self) -> Obstacle | None:
        roster = self.roster
        if roster.file.rows and roster.needs_pointing:
            return Obstacle.WHO
        if not roster.rows:
            return Obstacle.NO_PUPILS
        if self.column not in self.columns:
            return Obstacle.WHERE
        if roster.is_scale(self.column):
            return Obstacle.SCALE
        if roster.needs_maximum(self.column) and not roster.choices.out_of:
            return Obstacle.OUT_OF
        return None

    @cached_property
    def stated_maximum(self) -> float | None:
        """The roster's own, if it gives one for every pupil."""
        found = [self.roster.maximum(self.column, row.line) for row in self.roster.rows]
        return found[0] if found and all(found) else None

    @property
    def out_of(self) -> float:
        return self.stated_maximum or self.roster.choices.out_of or self.grades.out_of

    @cached_property
    def locked(self) -> set[int] | None:
        return self.roster.locked(self.column)

    @cached_property
    def changes(self) -> list[Change]:
        """One for each row that has a pupil, in the roster's order."""
        if self.obstacle:
            return []
        results = {each.pupil: each for each in self.grades.results}
        changes = []
        for row, pupil in sorted(self.matching.matched.items(), key=lambda pair: pair[0].line):
            most = self.roster.maximum(self.column, row.line) or self.out_of
            mark = self._written(results[pupil].points * most / (self.grades.out_of or 1), most)
            cells = self.roster.file.rows[row.line]
            before = "" if self.column == NEW_COLUMN else cells[self.column].strip()
            if results[pupil].tally.unchecked:
                changes.append(Change(row, pupil, before, "", _UNCHECKED))
            else:
                changes.append(Change(row, pupil, before, mark, self._stays(row, before, mark)))
        return changes

    @property
    def filled(self) -> list[Change]:
        return [each for each in self.changes if not each.stays]

    @cached_property
    def _decimal_sign(self) -> str:
        return self.roster.decimal_sign(self.column)

    def _written(self, mark: float, most: float) -> str:
        """To two places, and never above the maximum, where Moodle would skip it."""
        text = f"{min(mark, int(most * 100 + 1e-6) / 100):.2f}".rstrip("0").rstrip(".")
        return text.replace(".", self._decimal_sign)

    def _stays(self, row: Row, before: str, mark: str) -> Phrase | None:
        if row.line in (self.locked or ()):
            return say("Locked: Moodle would not take the mark, {mark}.", mark=mark)
        if number(before) == number(mark):
            return say("It has this mark already.")
        if before not in ("", "-") and number(before) is None:  # such as EX, for excused
            return say(
                '"{text}" stays. Clear that cell to have the mark, {mark}.',
                text=names.shown(before, 30),
                mark=mark,
            )
        return None

    def write(self) -> bytes:
        if self.obstacle:
            raise GinError(self.obstacle.value)
        file = self.roster.file
        texts = {each.row.line + 1: each.mark for each in self.filled}  # by record
        if self.column != NEW_COLUMN:
            return file.sheet.changed(
                file.sheet.edit(file.records[place], self.column, text, file.separator)
                for place, text in texts.items()
            )
        texts[0] = sheets.as_text(self.grades.title)
        if self.roster.points_row is not None:
            texts[self.roster.points_row + 1] = self._written(self.out_of, self.out_of)
        width = len(file.header)
        edits = [
            file.sheet.edit(record[:width], width, texts.get(place, ""), file.separator)
            for place, record in enumerate(file.records)
        ]
        return file.sheet.changed(edits)
