"""Every learner's progress, kept in a store.

Each open page or notebook appends to a log of its own, so none overwrites another, and a reader
joins the logs. Names and the switch of learner are events too.
"""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, get_args

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.work import Step, Work
from ginlib.course.progress.events import (
    LAST_TIME,
    Event,
    Newer,
    read_document,
    work_on,
    write_events,
)
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.typed import tidy_name

if TYPE_CHECKING:
    from ginlib.course.exercises.exercise import Exercise

PREFIX = "progress."
Owned = Literal["progress", "table", "drill"]  # what is a learner's, and is erased with them
FIRST = "first"  # the learner who is there before anybody gives a name
LONGEST_NAME = 60
_LOG_LENGTH = 100  # a log is written whole, so a long sitting moves on to a new one
_DAMAGED = say(
    "Some saved progress is damaged. It has been left as it is, and new work is saved beside it."
)
_NEWER = say(
    "Some progress was saved by a newer edition of the course. It has been left as it is, and "
    "new work is saved beside it."
)


def token() -> str:
    return os.urandom(6).hex()


@dataclass
class Learner:
    id: str
    name: str = ""
    events: list[Event] = field(default_factory=list)  # oldest first
    switched: int = 0  # when this learner last took over
    by_exercise: dict[str, list[Event]] = field(default_factory=dict)  # in the chapters

    @property
    def label(self) -> object:
        return self.name or say("Unnamed learner")

    def work(self, exercise: "Exercise") -> Work:
        return work_on(exercise, self.by_exercise.get(exercise.id, []))

    def add(self, event: Event) -> None:
        if event["did"] == "name":
            self.name = event["name"]
        elif event["did"] == "switch":
            self.switched = event["time"]
        else:
            self.events.append(event)
            if isinstance(event.get("exercise"), str) and "where" not in event:
                self.by_exercise.setdefault(event["exercise"], []).append(event)


@dataclass(frozen=True)
class Snapshot:
    """What the store holds now."""

    learners: dict[str, Learner]
    current: Learner
    unreadable: dict[str, Phrase]  # why, by key
    latest: int  # the time of the last event

    def next_time(self) -> int:
        """Later than all that is known, even if another device's clock ran ahead."""
        return min(max(int(time.time() * 1000), self.latest + 1), LAST_TIME)


class Journal:
    def __init__(self, store: Store) -> None:
        self._store, self._writer, self._count = store, token(), 0
        self._texts: dict[str, str | None] = {}
        self._logs: dict[str, list[Event] | Phrase] = {}
        self._snapshot = self._join()

    def read(self) -> Snapshot:
        texts = {key: self._store.read(key) for key in self._store.keys(PREFIX)}
        if texts != self._texts:
            self._logs = {
                key: self._logs[key] if self._texts.get(key) == text else _parse(text)
                for key, text in texts.items()
                if text is not None
            }
            self._texts, self._snapshot = texts, self._join()
        return self._snapshot

    def _join(self) -> Snapshot:
        unreadable = {key: log for key, log in self._logs.items() if isinstance(log, Phrase)}
        owned = {
            (_owner(key), event["id"]): event
            for key, log in self._logs.items()
            if not isinstance(log, Phrase)
            for event in log
        }
        learners: dict[str, Learner] = {}
        latest = 0
        for (id, _), event in sorted(owned.items(), key=lambda each: (each[1]["time"], each[0])):
            if id not in learners:
                learners[id] = Learner(id)
            learners[id].add(event)
            latest = event["time"]
        learners = learners or {FIRST: Learner(FIRST)}
        current = max(learners.values(), key=lambda learner: learner.switched)
        return Snapshot(learners, current, unreadable, latest)

    def troubles(self) -> list[Phrase]:
        """Why work is not kept, or not all of it shown."""
        causes = list(self._snapshot.unreadable.values())
        return [cause for cause in (_DAMAGED, _NEWER) if cause in causes]

    def record(self, exercise: "Exercise", step: Step, before: Work, **place: Any) -> None:
        """Outside a chapter, say `where` it was asked: the chapter then ignores the step."""
        details: dict[str, Any] = {}
        missed = step == "solution"
        if isinstance(step, Answer):
            verdict = exercise.check(step)
            missed = not verdict.right
            details = {"answer": step.values(), "right": verdict.right, "skill": exercise.skill}
            if not (before.answers or before.hints or before.restarts):
                details["unaided"] = True
            if verdict.suspects:
                details["suspects"] = [suspect.slug for suspect in verdict.suspects]
        elif missed:
            details["skill"] = exercise.skill
        if missed and place:  # a generated question is in no file, so it is kept for review
            details["question"] = exercise.values()
        did = "answer" if isinstance(step, Answer) else step
        self.note(did, exercise=exercise.id, **details, **place)

    def note(self, did: str, /, *, learner: str | None = None, **details: object) -> None:
        now = self.read()
        self._count += 1
        when = now.next_time()
        event = {"id": f"{self._writer}-{self._count}", "time": when, "did": did, **details}
        key, text, log = self._append(learner or now.current.id, [event])
        if did not in ("name", "switch") and not learner:
            # The newest event goes at the end, so a tap need not join all the logs again.
            self._texts[key], self._logs[key] = text, log
            now.current.add(event)
            self._snapshot = replace(now, latest=when)

    def _append(self, learner: str, events: list[Event]) -> tuple[str, str, list[Event]]:
        """Gives the log's key, its text and its events."""
        log = self._logs.get(key_for("progress", learner, self._writer), [])
        if isinstance(log, Phrase) or len(log) >= _LOG_LENGTH:
            self._writer, log = token(), []
        key, log = key_for("progress", learner, self._writer), [*log, *events]
        self._store.write(key, text := write_events(log))
        return key, text, log

    def merge(self, events: Iterable[Event]) -> int:
        """Give the current learner those of these events that they lack. Returns how many."""
        current = self.read().current
        known = {event["id"] for event in current.events}
        fresh = {
            event["id"]: event
            for event in events
            if event["id"] not in known and event["did"] not in ("name", "switch")
        }
        if fresh:
            self._append(current.id, list(fresh.values()))
        return len(fresh)

    def named(self, name: str) -> Learner | None:
        learners = self.read().learners.values()
        return next((each for each in learners if each.name.casefold() == name.casefold()), None)

    def rename(self, typed: str) -> None:
        self.note("name", name=self._free_name(typed, self.read().current))

    def add_learner(self, typed: str) -> None:
        name, id = self._free_name(typed), token()
        self.note("name", learner=id, name=name)
        self.note("switch", learner=id)

    def _free_name(self, typed: str, owner: Learner | None = None) -> str:
        if not (name := tidy_name(typed)):
            raise Unreadable(say("Type a name first."))
        if len(name) > LONGEST_NAME:
            raise Unreadable(say("A name may have up to {most} letters.", most=LONGEST_NAME))
        if (namesake := self.named(name)) and namesake is not owner:
            raise Unreadable(
                say("{name} is here already. Choose that learner, or add an initial.", name=name)
            )
        return name

    def switch(self, id: str) -> None:
        if id in self.read().learners:
            self.note("switch", learner=id)

    def erase(self, id: str, *, keep_name: bool) -> None:
        """Delete all that is stored for a learner. Logs that cannot be read stay."""
        before = self.read()
        for kind in get_args(Owned):
            for key in self._store.keys(key_for(kind, id, "")):
                if key not in before.unreadable:
                    self._store.delete(key)
        if keep_name and id in before.learners:
            self.note("name", learner=id, name=before.learners[id].name)
            self.note("switch", learner=id)


def key_for(kind: Owned, learner: str, name: str) -> str:
    return f"{kind}.{learner}.{name}"


def _owner(key: str) -> str:
    return key.partition(".")[2].partition(".")[0]


def _parse(text: str) -> list[Event] | Phrase:
    try:
        events: list[Event] = read_document(text)["events"]
    except GinError as error:
        return _NEWER if isinstance(error, Newer) else _DAMAGED
    return events


@cache
def journal_of(store: Store) -> Journal:
    """The one writer that all the widgets of a page or a notebook share."""
    return Journal(store)
