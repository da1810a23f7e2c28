"""Finds each pupil's row in a roster. Only what nothing contradicts is automatic."""

from collections import Counter
from collections.abc import Hashable
from difflib import get_close_matches

from ginlib.course.classroom.assignment import same_id
from ginlib.course.gradebook import names
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import UNKNOWN_ROSTER
from ginlib.course.gradebook.pupils import Pupil, grouped
from ginlib.course.gradebook.roster import Roster, Row
from ginlib.course.gradebook.uploaders import MOODLE, Uploader


class Matching:
    def __init__(self, grades: Grades, roster: Roster) -> None:
        self.grades, self.roster = grades, roster
        self._by = grouped(roster.rows, _traits)
        uploaders = [each.uploader for each in grades.book.entries.values() if each.uploader]
        listed = {row.account.system for row in roster.rows if row.account}
        found = {each.system for each in uploaders if self._having("account", each)}
        # It may be another class's, with a namesake. Or Moodle's for another assignment, which
        # has other numbers: then the teacher can point at the names.
        self.other_numbers = any(each.system in listed - found for each in uploaders)
        self._numbered = found if roster.choices.names else listed
        self.skipped = [each for each in grades.pupils if self._said(each) == {""}]
        wanted = [each for each in grades.pupils if self._said(each) != {""}]
        self.row_of: dict[Pupil, Row] = {}
        for choose in (self._chosen, self._certain):  # the teacher's word comes first
            claims = {pupil: choose(pupil) for pupil in wanted if pupil not in self.row_of}
            counts = Counter([*claims.values(), *self.row_of.values()])
            self.row_of |= {pupil: row for pupil, row in claims.items() if row and counts[row] == 1}
        self._disputed = {
            row for each in grades.disputed if each.uploader for row in self._of(each.uploader)
        }
        # Each pupil is in one of these three, or is skipped.
        self.waiting = [each for each in wanted if self._waits(each)]
        waiting = set(self.waiting)
        self.unmatched = [p for p in wanted if p not in waiting and p not in self.row_of]
        self.matched = {row: pupil for pupil, row in self.row_of.items() if pupil not in waiting}
        taken = set(self.row_of.values())
        self.free = [row for row in roster.rows if row not in taken]

    def _having(self, trait: str, value: Hashable) -> list[Row]:
        return self._by.get((trait, value), []) if value else []

    def _of(self, uploader: Uploader) -> list[Row]:
        if uploader.system in self._numbered or not uploader.name:
            return self._having("account", uploader)
        return [row for row in self.roster.rows if row.name and uploader.may_be(row.name)]

    def _waits(self, pupil: Pupil) -> bool:
        """Whether another hand-in may yet turn out to be the one that counts."""
        if len(pupil.counted) > 1 or self.row_of.get(pupil) in self._disputed:
            return True
        groups = self.grades.lookalikes_of.get(pupil, [])
        others = [other for group in groups for other in group.beside(pupil)]
        # Those with different rows are different pupils, if more than a name put them there.
        return bool(others) and not all(map(self._is_placed, [pupil, *others]))

    def _is_placed(self, pupil: Pupil) -> bool:
        if not (row := self.row_of.get(pupil)):
            return self._said(pupil) == {""}
        return row == self._chosen(pupil) or row in self._by_number(pupil)

    def _by_number(self, pupil: Pupil) -> list[Row]:
        found = [row for each in pupil.uploaders for row in self._having("account", each)]
        ids = (same_id(each.hand_in.typed_id) for each in pupil.signed)
        return found + [row for id in ids for row in self._having("id", id)]

    # The teacher's word

    def _said(self, pupil: Pupil, roster: str | None = None) -> set[str]:
        roster = self.roster.id if roster is None else roster
        return {each.decided.rows[roster] for each in pupil.entries if roster in each.decided.rows}

    def _earlier(self, pupil: Pupil) -> list[Row]:
        """Rows like those that were chosen in other rosters."""
        keys = (key for each in pupil.entries for key in each.decided.rows.values())
        return [row for key in dict.fromkeys(keys) for row in self._having("key", key)]

    def _chosen(self, pupil: Pupil) -> Row | None:
        """In another roster, a row is the same person's only by both its name and its id."""
        unknown = self._said(pupil, UNKNOWN_ROSTER)
        keys = self._said(pupil) or {
            row.key for row in self._earlier(pupil) if (row.name and row.ids) or row.key in unknown
        }
        return next(iter(self._having("key", min(keys))), None) if len(keys) == 1 else None

    def choose(self, pupil: Pupil, key: str) -> None:
        """Give this pupil that row of this roster, or none if the key is empty."""
        for other in self.grades.pupil_of.values():
            if key and key in self._said(other):
                for entry in other.entries:
                    entry.decided.rows.pop(self.roster.id, None)
        for entry in pupil.entries:
            entry.decided.rows[self.roster.id] = key
            if entry.decided.rows.get(UNKNOWN_ROSTER) == "":
                del entry.decided.rows[UNKNOWN_ROSTER]

    # Without it

    def _certain(self, pupil: Pupil) -> Row | None:
        if self._said(pupil) or "" in self._said(pupil, UNKNOWN_ROSTER):
            return None
        if uploaders := [each for each in pupil.uploaders if each.system in self._numbered]:
            found = {self._uploaded(pupil, each) for each in uploaders}
        else:
            given = [each.name for each in pupil.uploaders if each.system == MOODLE and each.name]
            ids = [each.hand_in.typed_id for each in pupil.signed] or [""]
            typed = [(each.hand_in.name, each.hand_in.typed_id) for each in pupil.signed]
            pairs = [(name, id) for name in given for id in ids] or typed
            found = {row for pair in pairs if (row := self._named(*pair))}
        found |= {*self._earlier(pupil)} if found else set()
        return found.pop() if len(found) == 1 else None

    def _uploaded(self, pupil: Pupil, uploader: Uploader) -> Row | None:
        rows = self._having("account", uploader)
        if len(rows) != 1 or not uploader.may_be(rows[0].name):
            return None
        for entry in pupil.signed:
            other = self._named(entry.hand_in.name, entry.hand_in.typed_id)
            if other not in (None, rows[0]) or not (
                uploader.name or names.agree(entry.hand_in.name, rows[0].name)
            ):
                return None
        return rows[0]

    def _named(self, name: str, id: str) -> Row | None:
        alike = self._having("loose", names.loose(name))
        if by_id := self._having("id", same_id(id)):
            # A pupil may type their seat's number, and that may be somebody else's id.
            agrees = by_id[0] in alike if alike else names.agree(by_id[0].name, name)
            return by_id[0] if len(by_id) == 1 and agrees else None
        by_name = self._having("exact", names.exact(name))
        return by_name[0] if len(by_name) == len(alike) == 1 else None

    def suggestions(self, pupil: Pupil) -> list[Row]:
        """Rows without a mark that may be this pupil's."""
        found = self._earlier(pupil) + self._by_number(pupil)
        found += [row for each in pupil.spellings for row in self._having("loose", each)]
        found += [] if found else [row for each in pupil.uploaders for row in self._of(each)]
        if not found and pupil.spellings:
            spellings = list(dict.fromkeys(names.loose(row.name) for row in self.roster.rows))
            words = set(pupil.spellings[0].split())
            close = [each for each in spellings if words <= set(each.split())][:3]
            close += get_close_matches(pupil.spellings[0][:60], spellings, cutoff=0.8)
            found = [row for each in close for row in self._having("loose", each)]
        return [row for row in dict.fromkeys(found) if self.matched.get(row, pupil) is pupil][:4]


def _traits(row: Row) -> list[tuple[str, Hashable]]:
    traits: list[tuple[str, Hashable]] = [("key", row.key), ("account", row.account)]
    traits += [("exact", names.exact(row.name)), ("loose", names.loose(row.name))]
    return traits + [("id", same_id(id)) for id in row.ids]
