"""Which hand-ins are one pupil's, and what the teacher must say before that is known."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from ginlib.course.gradebook import names
from ginlib.course.gradebook.marking import NAMED, UPLOADER, Entry, digest
from ginlib.course.gradebook.uploaders import MOODLE, Uploader
from ginlib.text.catalogue import Phrase, say

T = TypeVar("T")

_ONE = -1  # the only part of a decision that some hand-ins are one pupil's


class Pupil:
    def __init__(self, entries: Iterable[Entry], whose: Mapping[str, str]) -> None:
        self.entries, self._whose = sorted(entries, key=_oldest_first), whose
        self.detail = ""  # what tells them from a namesake, if their own label does not
        # Two pupils whom one decision, or one system, puts in different parts are two people.
        self.parts: dict[str, set[object]] = {}
        for entry in self.entries:
            for decision, part in entry.decided.parts.items():
                self.parts.setdefault(decision, set()).add(part)
            if uploader := self._uploader_of(entry):
                self.parts.setdefault(uploader.system, set()).add(uploader.number)

    def _uploader_of(self, entry: Entry) -> Uploader | None:
        return None if self._whose.get(entry.claim) == NAMED else entry.uploader

    def source(self, entry: Entry) -> Hashable:
        """Hand-ins with one source are one pupil's, beyond any question."""
        return self._uploader_of(entry) or (entry.id, entry.hand_in.sitting, entry.exact)

    def differs_from(self, other: "Pupil") -> bool:
        return any(part.isdisjoint(other.parts.get(by, part)) for by, part in self.parts.items())

    @cached_property
    def uploaders(self) -> list[Uploader]:
        return list(dict.fromkeys(filter(None, map(self._uploader_of, self.entries))))

    @cached_property
    def signed(self) -> list[Entry]:
        """Those in which the name and id are this pupil's own."""
        return [each for each in self.entries if self._whose.get(each.claim) != UPLOADER]

    @cached_property
    def works(self) -> list[Entry]:
        """Work that came both by upload and by message is here once, as the upload."""
        copies = grouped(self.entries, lambda each: [each.work]).values()
        return [min(each, key=lambda entry: not entry.uploader) for each in copies]

    @cached_property
    def counted(self) -> list[Entry]:
        left_out = {each.work for each in self.entries if each.decided.left_out}
        return [each for each in self.works if each.work not in left_out]

    @cached_property
    def _latest(self) -> Entry | None:
        signed = [each for each in self.counted if each in self.signed] or self.signed
        return signed[-1] if signed else None

    @property
    def name(self) -> str:
        return self._latest.hand_in.name if self._latest else self.uploaders[0].name

    @property
    def id(self) -> str:
        return self._latest.hand_in.pupil_id if self._latest else self.uploaders[0].number

    @property
    def label(self) -> str:
        label = self._latest.label if self._latest else self.uploaders[0].label
        return f"{label}, {self.detail}" if self.detail else label

    @property
    def key(self) -> str:
        return self.entries[0].key

    @cached_property
    def spellings(self) -> list[str]:
        """Of the name, loosely."""
        given = [names.loose(each.name) for each in self.uploaders if each.system == MOODLE]
        return list(filter(None, dict.fromkeys([*given, *(each.loose for each in self.signed)])))

    @property
    def resubmitted(self) -> bool:
        """One start on one device, handed in more than once. The name may have been corrected."""
        return len(self.counted) > 1 and len(set(map(_start, self.counted))) == 1

    def surely_with(self, entry: Entry) -> frozenset[Entry]:
        """The hand-ins that a source, or the teacher's word, ties to this one."""
        ties = {
            each: {self.source(each), *(by for by, n in each.decided.parts.items() if n == _ONE)}
            for each in self.entries
        }
        found = frozenset([entry])
        while True:
            known = {tie for each in found for tie in ties[each]}
            if (more := frozenset(each for each in ties if ties[each] & known)) == found:
                return found
            found = more

    @property
    def sources(self) -> int:
        """If it is more than one, the teacher may know that this is more than one pupil."""
        one_each = {self.source(each): each for each in self.counted}
        return len(set(map(self.surely_with, one_each.values())))

    @property
    def cause(self) -> Phrase:
        """Why more than one hand-in counts."""
        one_id = len({each.id for each in self.counted}) == 1
        one_name = len({each.exact for each in self.counted}) == 1
        if one_id and not one_name:
            return say("The same school number under different names.")
        if one_id and not self.resubmitted:
            return say(
                "Started again on the same hands, on another device or in a private window. "
                "The solutions may have been seen in between."
            )
        return say("Handed in more than once.")

    def count_only(self, entry: Entry) -> None:
        if self.sources > 1:
            call_one([self])
        for each in self.entries:
            each.decided.left_out = each.work != entry.work

    def separate(self, entry: Entry) -> None:
        """This hand-in, with those that are tied to it, is another pupil's."""
        theirs = self.surely_with(entry)
        sides = grouped(self.entries, lambda each: [each in theirs])
        _record([*sides.values()])


@dataclass(frozen=True)
class Lookalikes:
    """Pupils who share a name or an id. Each may be one of the others."""

    pupils: list[Pupil]  # in the order in which they first handed in
    cause: Phrase

    def beside(self, pupil: Pupil) -> list[Pupil]:
        """Those who may be this pupil."""
        return [each for each in self.pupils if each is not pupil and not each.differs_from(pupil)]


def _oldest_first(entry: Entry) -> tuple[object, int, str]:
    return entry.hand_in.time, entry.hand_in.answered, entry.key


def _start(entry: Entry) -> tuple[str, str]:
    return entry.id, entry.hand_in.sitting


def grouped(items: Iterable[T], keys: Callable[[T], Iterable[Hashable]]) -> dict[Hashable, list[T]]:
    """Each item under each of its keys."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        for key in dict.fromkeys(keys(item)):
            groups.setdefault(key, []).append(item)
    return groups


def disputed(entries: Sequence[Entry], whose: Mapping[str, str]) -> list[Entry]:
    """Uploads that may be another pupil's work. They are nobody's until the teacher says."""
    uploads = [each for each in entries if each.uploader and whose.get(each.claim) != NAMED]
    standing = [each for each in uploads if not (each.misnamed or each.decided.left_out)]
    starts = grouped(standing, lambda each: [_start(each)])

    def is_shared(entry: Entry) -> bool:  # which no name shows if uploaders are nameless, or alike
        return any(each.uploader != entry.uploader for each in starts.get(_start(entry), ()))

    undecided = (each for each in uploads if each.claim not in whose)
    return [each for each in undecided if each.misnamed or is_shared(each)]


def find_pupils(entries: Sequence[Entry], whose: Mapping[str, str]) -> list[Pupil]:
    """The same for the same hand-ins and decisions, in whatever order they came."""
    entries = sorted(entries, key=_oldest_first)
    owner = {each: Pupil([each], whose) for each in entries}

    def join(keys: Callable[[Entry], Iterable[Hashable]], surely: bool = False) -> None:
        for group in grouped(entries, keys).values():
            pupils = list(dict.fromkeys(owner[each] for each in group))
            if len(pupils) > 1 and (surely or not _any_differ(pupils)):
                one = Pupil((entry for each in pupils for entry in each.entries), whose)
                owner.update(dict.fromkeys(one.entries, one))

    def signed(key: Callable[[Entry], Hashable]) -> Callable[[Entry], list[Hashable]]:
        return lambda entry: [] if whose.get(entry.claim) == UPLOADER else [key(entry)]

    join(lambda entry: [owner[entry].source(entry)], surely=True)
    join(lambda entry: sorted(entry.decided.parts.items()))
    join(signed(lambda entry: (_start(entry), entry.exact)))
    join(signed(lambda entry: (entry.id, entry.exact)))
    join(signed(_start))
    pupils = list(dict.fromkeys(owner.values()))
    for namesakes in grouped(pupils, lambda each: [each.label]).values():
        if len(namesakes) > 1:
            _tell_apart(namesakes)
    return pupils


def _any_differ(pupils: Sequence[Pupil]) -> bool:
    return any(one.differs_from(other) for one in pupils if one.parts for other in pupils)


def _tell_apart(namesakes: Sequence[Pupil]) -> None:
    details = [
        each.uploaders[0].label if each.uploaders else each.entries[0].time for each in namesakes
    ]
    for place, (pupil, detail) in enumerate(zip(namesakes, details, strict=True), 1):
        pupil.detail = detail if details.count(detail) == 1 else f"{detail} #{place}"


def find_lookalikes(pupils: Sequence[Pupil]) -> list[Lookalikes]:
    """Those that the teacher has yet to settle."""

    def traits(pupil: Pupil) -> list[tuple[str, str]]:
        ids = [("id", each.id) for each in pupil.signed if each.id]
        return ids + [("name", each) for each in pupil.spellings]

    found: dict[tuple[Pupil, ...], Lookalikes] = {}
    for group in grouped((each for each in pupils if each.counted), traits).values():
        if len(group) > 1 and not _all_differ(group):
            unsure = [
                one
                for one in group
                if any(one is not other and not one.differs_from(other) for other in group[::-1])
            ]
            if unsure:
                found[tuple(unsure)] = Lookalikes(unsure, _likeness(unsure))
    return list(found.values())


def _all_differ(pupils: Sequence[Pupil]) -> bool:
    """By one decision. This is quick where a whole class typed "7b" as its id."""
    for by in pupils[0].parts:
        parts = [part for each in pupils for part in each.parts.get(by, (None, None))]
        if len(set(parts)) == len(parts):
            return True
    return False


def _likeness(pupils: Sequence[Pupil]) -> Phrase:
    if len({names.exact(each.name) for each in pupils}) == 1:
        return say("The same name: two pupils, or one who started again.")
    if len({each.id for each in pupils}) == 1:
        return say("The same school number under different names.")
    return say("Names or numbers that are alike: one pupil, or more than one.")


def call_one(pupils: Iterable[Pupil]) -> None:
    _record([[entry for pupil in pupils for entry in pupil.entries]])


def call_different(pupils: Iterable[Pupil]) -> None:
    _record([pupil.entries for pupil in pupils])


def _record(parts: Sequence[Sequence[Entry]]) -> None:
    """On the hand-ins themselves, so that it holds whichever others join them."""
    decision = digest([[entry.key for entry in part] for part in parts])
    for place, part in enumerate(parts, _ONE if len(parts) == 1 else 0):
        for entry in part:
            entry.decided.parts[decision] = place


def count_latest(pupils: Iterable[Pupil]) -> None:
    """Settle the plain resubmissions, and nothing else."""
    for pupil in pupils:
        if pupil.resubmitted:
            pupil.count_only(pupil.counted[-1])
