"""Finds each hand-in's row in a roster, and writes the marks there."""

import re
from collections import Counter
from difflib import get_close_matches

from ginlib.course.classroom.assignment import same_id
from ginlib.course.gradebook import names, sheets
from ginlib.course.gradebook.grades import Grades, Result
from ginlib.course.gradebook.marking import Entry
from ginlib.course.gradebook.roster import Pupil, Roster, number
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError

NEW_COLUMN = -1


class Filling:
    """Only an exact match that nothing contradicts is automatic."""

    def __init__(self, grades: Grades, roster: Roster, column: int | None = None) -> None:
        self.grades, self.roster = grades, roster
        self.column = self._own_column() if column is None else column
        self._by: dict[tuple[str, str], list[Pupil]] = {}
        for pupil in roster.pupils:
            traits = [("key", pupil.key), *(("id", same_id(id)) for id in pupil.ids)]
            traits += [("exact", names.exact(pupil.name)), ("loose", names.loose(pupil.name))]
            for trait in dict.fromkeys(traits):
                self._by.setdefault(trait, []).append(pupil)
        self.skipped = [each for each in grades.results if each.entry.decided.row == ""]
        wanted = [each for each in grades.results if each.entry.decided.row != ""]
        self.matched: dict[Pupil, Result] = {}
        for choose in (self._chosen, self._certain):  # the teacher's word comes first
            claims = [(choose(each.entry), each) for each in wanted]
            counts = Counter(pupil for pupil, _ in claims)
            for claimed, result in claims:
                if claimed and counts[claimed] == 1:
                    self.matched.setdefault(claimed, result)
        placed = {each.entry.key for each in self.matched.values()}
        self.unmatched = [each for each in wanted if each.entry.key not in placed]
        self.free = [pupil for pupil in roster.pupils if pupil not in self.matched]

    def _having(self, trait: str, value: str | None) -> list[Pupil]:
        return self._by.get((trait, value), []) if value else []

    def _chosen(self, entry: Entry) -> Pupil | None:
        return next(iter(self._having("key", entry.decided.row)), None)

    def _certain(self, entry: Entry) -> Pupil | None:
        if entry.decided.row is not None:  # if the chosen row has gone, ask again
            return None
        if (group := self.grades.duplicates_of.get(entry.key)) and not group.own_ids:
            return None
        alike = self._having("loose", entry.loose)
        if by_id := self._having("id", same_id(entry.hand_in.typed_id)):
            # A pupil may type their seat's number, and that may be somebody else's id.
            theirs, typed = set(names.loose(by_id[0].name).split()), set(entry.loose.split())
            agrees = by_id[0] in alike if alike else theirs <= typed or typed <= theirs
            return by_id[0] if len(by_id) == 1 and agrees else None
        by_name = self._having("exact", entry.exact)
        return by_name[0] if len(by_name) == len(alike) == 1 and not group else None

    def suggestions(self, entry: Entry) -> list[Pupil]:
        """Rows without a mark that may be this pupil's."""
        found = self._having("id", same_id(entry.hand_in.typed_id))
        found = found + self._having("loose", entry.loose)
        if not found and entry.loose:
            spellings = [text for trait, text in self._by if trait == "loose"]
            words = set(entry.loose.split())
            close = [each for each in spellings if words <= set(each.split())][:3]
            close += get_close_matches(entry.loose[:60], spellings, cutoff=0.8)
            found = [pupil for each in close for pupil in self._having("loose", each)]
        return [pupil for pupil in dict.fromkeys(found) if pupil not in self.matched][:4]

    def _own_column(self) -> int:
        """The one that bears the assignment's title, as Canvas or Moodle writes it."""
        if self.roster.worksheet:
            return self.roster.worksheet[0]
        title = re.escape(self.grades.title)
        named = re.compile(rf"(\w+: )?{title}( \((\d+|Real)\))?", re.IGNORECASE)
        header = self.roster.header
        found = [
            place
            for place in self.roster.mark_columns
            if named.fullmatch(names.shown(header[place], 200))
        ]
        return found[0] if len(found) == 1 else NEW_COLUMN

    def column_named(self, typed: str) -> int:
        header = self.roster.header
        titles = {place: header[place].strip() for place in self.roster.mark_columns}
        found = [
            place
            for place, title in titles.items()
            if typed.strip().casefold() in (title.casefold(), title.rpartition(" (")[0].casefold())
        ]
        if len(found) != 1:
            raise GinError(
                say(
                    'No one column for marks is called "{typed}". The roster has: {known}',
                    typed=names.shown(typed),
                    known=names.shown("; ".join(titles.values()), 500),
                )
            )
        return found[0]

    def mark(self, pupil: Pupil) -> str:
        """Right answers, scaled to the column's maximum if the roster gives one."""
        right, out_of = self.matched[pupil].tally.right, self.grades.out_of
        is_new = self.column == NEW_COLUMN
        most = None if is_new else self.roster.maximum(self.column, pupil.line)
        text = f"{right * most / out_of if most and out_of else right:.2f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if self.roster.decimal_comma else text

    def write(self) -> str:
        """The roster in its own shape, in UTF-8. An absent pupil's row is left as it was."""
        roster = self.roster
        header, *rows = (list(map(_inert, row)) for row in [roster.header, *roster.rows])
        if self.column == NEW_COLUMN:
            header.append(sheets.as_text(self.grades.title))
            for line, row in enumerate(rows):
                row.append(str(self.grades.out_of) if line == roster.points_row else "")
        for pupil in self.matched:
            rows[pupil.line][self.column] = self.mark(pupil)
        text = sheets.write_rows([header, *rows], roster.separator)
        # Canvas compares this heading exactly, and some releases take the mark for a part of it.
        return text.removeprefix("\ufeff") if header[0] == "LastName" else text

    def report(self) -> list[Phrase]:
        """What `write` does, for the teacher to read first."""
        return [
            say(
                "Rows with a mark: {filled}. Left as they were: {free}. Hand-ins still to be "
                "matched: {open}.",
                filled=len(self.matched),
                free=len(self.free),
                open=len(self.unmatched),
            ),
            *self._about_column(),
        ]

    def _about_column(self) -> list[Phrase]:
        roster, out_of = self.roster, self.grades.out_of
        if self.column == NEW_COLUMN:
            title = self.grades.title
            return [say('Marks go in a new column, "{title}", out of {n}.', title=title, n=out_of)]
        title = names.shown(roster.header[self.column])
        if most := next(
            filter(None, (roster.maximum(self.column, p.line) for p in roster.pupils)), 0
        ):
            lines = [
                say('Marks go in "{title}", scaled to {n} points.', title=title, n=f"{most:g}")
            ]
        else:
            lines = [say('Marks go in "{title}", out of {n}.', title=title, n=out_of)]
        before = {pupil: roster.rows[pupil.line][self.column].strip() for pupil in self.matched}
        if replaced := sum(
            cell not in ("", "-") and number(cell) != number(self.mark(pupil))
            for pupil, cell in before.items()
        ):
            lines.append(
                say_n("{n} mark there is replaced.", "{n} marks there are replaced.", replaced)
            )
        return lines


def _inert(cell: str) -> str:
    """Pupils can edit their names in an LMS. Moodle's "-" for no grade, and numbers, must stay."""
    return cell if re.fullmatch(r"\s*[-+]?[\d.,]*\s*", cell) else sheets.no_formula(cell)
