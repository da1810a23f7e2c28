"""Hand-ins that may be one pupil's: resubmissions, namesakes and other spellings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ginlib.course.gradebook.marking import Entry
from ginlib.text.catalogue import Phrase, say


@dataclass(frozen=True)
class Duplicates:
    entries: list[Entry]  # oldest first

    @cached_property
    def resubmitted(self) -> bool:
        """One start on one device, handed in more than once. The name may have been corrected."""
        return len({(each.id, each.hand_in.sitting) for each in self.entries}) == 1

    @cached_property
    def own_ids(self) -> bool:
        """Whether each has a typed id of its own, by which a roster can tell them apart."""
        return len({each.id for each in self.entries if each.hand_in.typed_id}) == len(self.entries)

    @cached_property
    def one_name(self) -> bool:
        return len({each.exact for each in self.entries}) == 1

    @cached_property
    def cause(self) -> Phrase:
        one_id = len({each.id for each in self.entries}) == 1
        if self.resubmitted and self.one_name:
            return say("Handed in more than once.")
        if one_id and self.one_name:
            return say(
                "Started again on the same hands, on another device or in a private window. "
                "The solutions may have been seen in between."
            )
        if self.one_name:
            return say("The same name: two pupils, or one who started again.")
        if one_id:
            return say("The same school number under different names.")
        return say("Names or numbers that are alike: one pupil, or more than one.")


def find_duplicates(entries: Sequence[Entry]) -> list[Duplicates]:
    """Those that the teacher has yet to settle. Late work can reopen one."""
    sharing: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        for trait in _traits(entry):
            sharing.setdefault(trait, []).append(entry)
    found, visited = [], set()
    for first in entries:
        group, unvisited = [], [first]
        while unvisited:
            if (entry := unvisited.pop()).key not in visited:
                visited.add(entry.key)
                group.append(entry)
                unvisited += [each for trait in _traits(entry) for each in sharing.pop(trait, [])]
        if len(group) > 1 and not all(each.decided.distinct for each in group):
            group.sort(key=lambda each: (each.hand_in.time, each.hand_in.answered, each.key))
            found.append(Duplicates(group))
    return found


def _traits(entry: Entry) -> list[tuple[str, str]]:
    return [trait for trait in (("id", entry.id), ("name", entry.loose)) if trait[1]]


def count_only(counted: Entry, group: Duplicates) -> None:
    for entry in group.entries:
        entry.decided.left_out = entry is not counted


def count_latest(found: Sequence[Duplicates]) -> None:
    """Settle the plain resubmissions, and nothing else."""
    for group in found:
        if group.resubmitted:
            count_only(group.entries[-1], group)
