"""The logs in a store: which there are, what they hold, and how they are kept few and small.

No log is ever written twice. A writer replaces its log by one under a new key, so any tab may pack
any log: at worst an event is then in two of them, and its id says that it is one.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ginlib.course.progress.events import Event, events_in, write_events, write_packed
from ginlib.course.progress.learner import in_order
from ginlib.storage.formats import PACKED_PROGRESS, PROGRESS
from ginlib.storage.store import Store
from ginlib.text.errors import GinError

FORMATS = (PROGRESS, PACKED_PROGRESS)
MOST_PLAIN_LOGS, MOST_PLAIN_TEXT = 40, 150_000  # beyond either, they are packed
PACK_LENGTH = 1000  # events
PREFIXES = _PLAIN, _PACKED = [f"{each.learner_prefix}." for each in FORMATS]


def token() -> str:
    return os.urandom(6).hex()


def owner_of(key: str) -> str:
    return key.split(".")[1]


@dataclass(frozen=True, eq=False)
class Log:
    learner: str
    text: str
    events: list[Event]
    error: GinError | None = None


class Logs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.by_key: dict[str, Log] = {}
        self._written: dict[str, Log] = {}  # by us, so they need no parsing
        self._replaced: set[str] = set()  # a store that is failing may still hold these

    def refresh(self) -> None:
        """A log that has not changed stays the same object."""
        known = self.by_key | self._written
        found: dict[str, Log] = {}
        asked: set[str] = set()
        # A log that vanishes before it is read has been replaced, so look for its successor.
        while keys := {*self._store.keys(_PLAIN), *self._store.keys(_PACKED)} - asked:
            asked |= keys
            logs = {key: self._read(key, known.get(key)) for key in sorted(keys)}
            found |= {key: log for key, log in logs.items() if log}
            if all(logs.values()):
                break
        self.by_key, self._written = found, {}

    def _read(self, key: str, known: Log | None) -> Log | None:
        packed = key.startswith(_PACKED)
        if packed and known and not known.error:
            return known
        if (text := self._store.read(key)) is None:
            return None
        if known and known.text == text:
            return known
        try:
            values = (PACKED_PROGRESS if packed else PROGRESS).read(text)
            return Log(owner_of(key), text, events_in(values))
        except GinError as error:
            return Log(owner_of(key), text, [], error)

    def events(self, key: str) -> list[Event]:
        """What a writer may carry over to its next log: nothing, if this is packed or erased."""
        log = self.by_key.get(key)
        return log.events if log and key not in self._replaced else []

    def write(self, learner: str, events: list[Event], *, replacing: str = "") -> str:
        """Gives the new log's key."""
        key, log = PROGRESS.key(learner, token()), Log(learner, write_events(events), events)
        self._replace([replacing] if self.events(replacing) else [], {key: log})
        return key

    def write_packed(self, learner: str, events: list[Event], old: Iterable[str] = ()) -> None:
        parts = (events[at : at + PACK_LENGTH] for at in range(0, len(events), PACK_LENGTH))
        packs = (Log(learner, write_packed(part), part) for part in parts)
        self._replace(list(old), {PACKED_PROGRESS.key(learner, token()): pack for pack in packs})

    def pack_if_large(self) -> None:
        """All the learners' logs, since they share the room."""
        sound = {key: log for key, log in self.by_key.items() if self.events(key)}
        plain = [log for key, log in sound.items() if key.startswith(_PLAIN)]
        if len(plain) <= MOST_PLAIN_LOGS and sum(len(log.text) for log in plain) <= MOST_PLAIN_TEXT:
            return
        for learner in {log.learner for log in plain}:
            old = {
                key: log
                for key, log in sound.items()
                if log.learner == learner
                and (key.startswith(_PLAIN) or len(log.events) < PACK_LENGTH)
                and self._store.read(key) == log.text
            }
            events = {event["id"]: event for log in old.values() for event in log.events}
            self.write_packed(learner, sorted(events.values(), key=in_order), old)

    def _replace(self, old: list[str], new: Mapping[str, Log]) -> None:
        self._store.replace(old, {key: log.text for key, log in new.items()})
        self._written |= new
        self._replaced = {key for key in self._replaced if key in self.by_key}.union(old)
