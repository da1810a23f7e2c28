"""A gradebook: the hand-ins, the teacher's decisions, and the file that keeps both."""

from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass

from ginlib.course.classroom import documents
from ginlib.course.classroom.hand_in import HandIn, read_enclosure
from ginlib.course.gradebook.marking import Decisions, Entry
from ginlib.course.gradebook.unpacking import Found, LegacyFile, Refusal, Unpacker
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
    leads: bool  # its assignment is the one that was being graded
    legacy: LegacyFile | None


class Gradebook:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.refused: dict[tuple[str, str], Refusal] = {}
        self.repeats = 0
        self.dropped: dict[str, set[int]] = {}  # questions' places, by the assignment's id
        self.chosen: str | None = None  # an entry's `paper`; by default, the commonest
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
                if entry.decided == Decisions():
                    entry.decided = each.decided
                if each.leads and self.chosen is None:
                    self.chosen = entry.paper
            except GinError as error:
                self._refuse(Refusal(each.file, error.phrase))

    def stop(self) -> None:
        self._waiting.clear()

    def add(self, file: str, hand_in: HandIn, legacy: LegacyFile | None = None) -> Entry:
        entry = Entry(documents.encodable(file)[-300:], hand_in)
        if known := self.entries.get(entry.key):
            self.repeats += 1
            if hand_in.time < known.hand_in.time:  # so that the files' order does not matter
                known.hand_in = hand_in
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
            key: (each.hand_in.time, astuple(each.decided)) for key, each in self.entries.items()
        }
        dropped = {id: sorted(places) for id, places in self.dropped.items() if places}
        return decided, dropped, self.chosen

    def _refuse(self, refusal: Refusal) -> None:
        self.refused[refusal.file, str(refusal.cause)] = refusal

    def write(self, paper: str) -> str:
        """As a file that reopens on this paper. It holds no mark: those are computed again."""
        entries = list(self.entries.values())
        return GRADEBOOK.write(
            {
                "class": [each.paper for each in entries].index(paper),
                "dropped": {id: sorted(places) for id, places in sorted(self.dropped.items())},
                "hand_ins": [
                    {"file": each.file, **asdict(each.decided), "hand_in": each.hand_in.values()}
                    for each in entries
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
            self._waiting += [
                _saved_hand_in(each, place == leader, found.legacy)
                for place, each in enumerate(listed)
            ]
        for id, places in dropped.items():
            self.dropped.setdefault(id, set()).update(places)


def _saved_hand_in(values: Values, leads: bool, legacy: LegacyFile | None) -> _SavedHandIn:
    field = GRADEBOOK.field
    flags = {name: field(values, name, bool) for name in ("left_out", "distinct", "admitted")}
    row = None if values.get("row") is None else field(values, "row", str)
    decided = Decisions(**flags, row=row)
    return _SavedHandIn(field(values, "file", str), values.get("hand_in"), decided, leads, legacy)
