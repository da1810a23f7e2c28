"""A gradebook: the hand-ins, the teacher's decisions, and the file that keeps both."""

from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from ginlib.course.classroom.hand_in import HandIn, read_enclosure
from ginlib.course.gradebook.marking import (
    NAMED,
    UNKNOWN_ROSTER,
    UPLOADER,
    Decisions,
    Entry,
    digest,
)
from ginlib.course.gradebook.unpacking import Found, LegacyFile, Refusal, Unpacker
from ginlib.course.python_track.report import Report
from ginlib.storage.format import Values
from ginlib.storage.formats import GRADEBOOK
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

MOST_HAND_INS = 3000
_ROOM = GRADEBOOK.most_bytes * 9 // 10  # so that whatever is saved can be opened again


@dataclass(frozen=True)
class _SavedHandIn:
    """A hand-in of a saved gradebook."""

    file: str
    content: object
    decided: Decisions
    whose: str
    leads: bool  # its assignment is the one that was being graded
    legacy: LegacyFile | None


class Gradebook:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.refused: dict[tuple[str, str], Refusal] = {}
        self.repeats = 0
        self.dropped: dict[str, set[int]] = {}  # questions' places, by the assignment's id
        self.whose: dict[str, str] = {}  # UPLOADER or NAMED, by an entry's `claim`
        self.chosen: str | None = None  # an entry's `paper`; by default, the commonest
        self.reports: dict[tuple[str, str], Report] = {}  # by task and code; never saved
        self._legacy: dict[str, LegacyFile] = {}  # by the key of an entry that came from it
        self._waiting: deque[Found | _SavedHandIn] = deque()
        self._size = 0

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def receive(self, unpacked: Iterable[Found | Refusal]) -> None:
        """Queue these for `work`, so that a page can mark a few at a time."""
        for each in unpacked:
            if isinstance(each, Refusal):
                self._refuse(each)
            elif not each.is_gradebook:
                self._waiting.append(each)
            else:
                try:
                    self._reopen(each)
                except GinError as error:
                    self._refuse(Refusal(each.file, error.phrase))

    def work(self, most: int | None = None) -> None:
        """Mark what is waiting, or so many of them."""
        last = 0 if most is None else max(0, self.waiting - most)
        while self.waiting > last:
            each = self._waiting.popleft()
            try:
                if isinstance(each, Found):
                    self.add(each.file, read_enclosure(each.enclosure), each.legacy)
                    continue
                entry = self.add(each.file, HandIn.from_values(each.content), each.legacy)
                entry.decided.take(each.decided)
                if each.whose and entry.uploader:
                    self.whose.setdefault(entry.claim, each.whose)
                if each.leads and self.chosen is None:
                    self.chosen = entry.paper
            except GinError as error:
                self._refuse(Refusal(each.file, error.phrase))

    def stop(self) -> None:
        self._waiting.clear()

    def add(self, file: str, hand_in: HandIn, legacy: LegacyFile | None = None) -> Entry:
        entry = Entry(file, hand_in)
        if known := self.entries.get(entry.key):
            self.repeats += 1
            if hand_in.time < known.hand_in.time:  # so that the files' order does not matter
                known.hand_in = hand_in
            if known.late and not entry.late:
                known.file, known.late = entry.file, False
            return known
        if len(self.entries) >= MOST_HAND_INS or self._size + entry.size > _ROOM:
            left = self.waiting
            self.stop()
            raise Unreadable(
                say(
                    "The gradebook is full, at {most} hand-ins or {size} MB. Start another for "
                    "this one and those after it, which were not read: {left}.",
                    most=MOST_HAND_INS,
                    size=_ROOM // 10**6,
                    left=left,
                )
            )
        self._size += entry.size
        self.entries[entry.key] = entry
        if legacy:
            self._legacy[entry.key] = legacy
        return entry

    def say_whose(self, entry: Entry, whose: str) -> None:
        """It holds for all that this uploader gives under this name. "" asks again."""
        if self.whose.pop(entry.claim, UPLOADER) != whose:
            for each in self.entries.values():
                if each.claim == entry.claim:  # those were about another pupil
                    each.decided.parts, each.decided.rows = {}, {}
        if whose:
            self.whose[entry.claim] = whose

    @property
    def legacy_files(self) -> list[LegacyFile]:
        return list(dict.fromkeys(self._legacy.values()))

    def entries_from(self, file: LegacyFile) -> list[Entry]:
        return [self.entries[key] for key, each in self._legacy.items() if each == file]

    def read_again(self, file: LegacyFile, encoding: str) -> None:
        """Replace a file's hand-ins with those that it holds in another encoding."""
        unpacked = Unpacker(encoding).unpack(file.name, file.data)
        for entry in self.entries_from(file):
            self._size -= entry.size
            del self.entries[entry.key], self._legacy[entry.key]
        if all(each.paper != self.chosen for each in self.entries.values()):
            self.chosen = None
        self.receive(unpacked)

    def state(self) -> object:
        """Equal for as long as nothing that `write` keeps has changed, and far quicker."""
        decided = {
            key: (each.hand_in.time, each.late, repr(each.decided))
            for key, each in self.entries.items()
        }
        dropped = {id: sorted(places) for id, places in self.dropped.items() if places}
        return decided, dropped, dict(self.whose), self.chosen

    def _refuse(self, refusal: Refusal) -> None:
        self.refused[refusal.file, str(refusal.cause)] = refusal

    def write(self, paper: str) -> str:
        """As a file that reopens on this paper. It holds no mark: those are computed again."""
        entries = list(self.entries.values())
        decided = [
            asdict(each.decided) | {"whose": self.whose.get(each.claim, "")} for each in entries
        ]
        repeated = len({each.work for each in entries}) < len(entries)
        version = 2
        if not (
            repeated or any(each["parts"] or each["rows"] or each["whose"] for each in decided)
        ):
            version, decided = 1, list(map(_in_version_1, entries))
        return GRADEBOOK.write(
            {
                "version": version,
                "class": [each.paper for each in entries].index(paper),
                "dropped": {id: sorted(places) for id, places in sorted(self.dropped.items())},
                "hand_ins": [
                    {"file": each.file, **decisions, "hand_in": each.hand_in.values()}
                    for each, decisions in zip(entries, decided, strict=True)
                ],
            }
        )

    def _reopen(self, found: Found) -> None:
        saved, field = GRADEBOOK.check(found.enclosure.values()), GRADEBOOK.field
        listed, leader = field(saved, "hand_ins", list), field(saved, "class", int)
        dropped = field(saved, "dropped", dict)
        if not 0 < len(listed) <= MOST_HAND_INS:
            raise GRADEBOOK.damaged("hand_ins")
        for places in dropped.values():
            if type(places) is not list or any(type(place) is not int for place in places):
                raise GRADEBOOK.damaged("dropped")
        with GRADEBOOK.reading():
            if saved["version"] == 1:
                listed = _from_version_1(listed)
            self._waiting += [
                _saved_hand_in(each, place == leader, found.legacy)
                for place, each in enumerate(listed)
            ]
        for id, places in dropped.items():
            self.dropped.setdefault(id, set()).update(places)


def _saved_hand_in(values: Values, leads: bool, legacy: LegacyFile | None) -> _SavedHandIn:
    field = GRADEBOOK.field
    parts, rows = field(values, "parts", dict), field(values, "rows", dict)
    decided = Decisions(
        left_out=field(values, "left_out", bool),
        admitted=field(values, "admitted", bool),
        parts={decision: field(parts, decision, int) for decision in parts},
        rows={roster: field(rows, roster, str) for roster in rows},
    )
    if (whose := values.get("whose")) not in ("", UPLOADER, NAMED):
        raise GRADEBOOK.damaged("whose")
    file = field(values, "file", str)
    return _SavedHandIn(file, values.get("hand_in"), decided, whose, leads, legacy)


def _in_version_1(entry: Entry) -> dict[str, Any]:
    left_out, admitted = entry.decided.left_out, entry.decided.admitted
    return {"left_out": left_out, "distinct": False, "admitted": admitted, "row": None}


def _from_version_1(listed: list[Values]) -> list[Values]:
    """There, each hand-in that was called distinct was another pupil's than every other such."""
    decision = digest(listed)
    return [
        {
            **each,
            "parts": {decision: place} if GRADEBOOK.field(each, "distinct", bool) else {},
            "rows": {} if each.get("row") is None else {UNKNOWN_ROSTER: each["row"]},
            "whose": "",
        }
        for place, each in enumerate(listed)
    ]
