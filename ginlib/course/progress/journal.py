"""Every learner's progress, kept in a store.

Each open page or notebook appends to a log of its own, so none overwrites another, and a reader
joins the logs. Names and the switch of learner are events too.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.work import Step, Work
from ginlib.course.progress.events import LAST_TIME, Event
from ginlib.course.progress.history import History
from ginlib.course.progress.learner import Learner
from ginlib.course.progress.logs import PREFIXES, Logs, owner_of, token
from ginlib.storage import formats
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.typed import tidy_name

if TYPE_CHECKING:
    from ginlib.course.exercises.exercise import Exercise

__all__ = ["LONGEST_NAME", "Journal", "Learner", "Snapshot", "journal_of", "token"]

FIRST = "first"  # the learner who is there before anybody gives a name
LONGEST_NAME = 60
_LOG_LENGTH = 100  # a log is written whole, so a long sitting moves on to a new one


@dataclass(frozen=True)
class Snapshot:
    """What the store holds now."""

    learners: dict[str, Learner]
    current: Learner  # of this tab or notebook
    last_chosen: Learner  # anywhere on this device: a new tab starts as this one
    removed: bool  # whether the current learner was, elsewhere, and has done nothing since
    unreadable: dict[str, GinError]  # by key
    latest: int  # the time of the last event

    def next_time(self) -> int:
        """Later than all that is known, even if another device's clock ran ahead."""
        return min(max(int(time.time() * 1000), self.latest + 1), LAST_TIME)


class Journal:
    def __init__(self, store: Store) -> None:
        self._store, self._writer, self._count = store, token(), 0
        self._logs, self._history = Logs(store), History()
        self._own: dict[str, str] = {}  # the key of the log that we add to, by learner
        self._known: tuple[object, Snapshot] | None = None

    def read(self) -> Snapshot:
        revision = self._store.revision(*PREFIXES)
        if self._known and self._known[0] == revision:
            if self._known[1].current.id == self._store.learner:
                return self._known[1]
        else:
            self._logs.refresh()
            self._history.follow(self._logs.by_key.values())
        self._known = revision, self._snapshot()
        return self._known[1]

    def _snapshot(self) -> Snapshot:
        unreadable = {key: log.error for key, log in self._logs.by_key.items() if log.error}
        by_name = sorted(self._history.learners.values(), key=lambda e: (e.name.casefold(), e.id))
        learners = {each.id: each for each in by_name}
        chosen = max(by_name, key=lambda learner: learner.switched, default=None)
        id = self._store.learner = self._store.learner or (chosen.id if chosen else FIRST)
        removed = id not in {FIRST, *learners, *map(owner_of, unreadable)}
        # Even so the tab stays with them, or the next tap would go to somebody else.
        current = learners.setdefault(id, Learner(id))
        latest = self._history.latest
        return Snapshot(learners, current, chosen or current, removed, unreadable, latest)

    def troubles(self) -> list[Phrase]:
        """Why not all of the work is shown."""
        now = self.read()
        said = map(formats.PROGRESS.left_alone, now.unreadable.values())
        found = list({each.message: each for each in said}.values())
        if now.removed:
            found.append(
                say(
                    "The learner who was working here has been removed from this device. What you "
                    "do now is kept for a new, unnamed learner."
                )
            )
        return found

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
                if verdict.right and (avoided := self._tempted_by(exercise)):
                    details["avoided"] = avoided
            if verdict.suspects:
                details["suspects"] = [suspect.slug for suspect in verdict.suspects]
        elif missed:
            details["skill"] = exercise.skill
        if missed and place:  # a generated question is in no file, so it is kept for review
            details["question"] = exercise.values()
        did = "answer" if isinstance(step, Answer) else step
        self.note(did, exercise=exercise.id, **details, **place)

    def _tempted_by(self, exercise: "Exercise") -> list[str]:
        """The learner's open mix-ups that would get this question wrong."""
        return [
            slug
            for slug in self.read().current.marks.mix_ups
            if slug in exercise.misconceptions() and exercise.misled_answers(slug)
        ]

    def note(self, did: str, /, *, learner: str | None = None, **details: object) -> None:
        event = self._event(did, details)
        learner = learner or self.read().current.id
        own = self._own.get(learner, "")
        if len(self._logs.events(own)) >= _LOG_LENGTH:
            own = ""
        events = [*self._logs.events(own), event]
        self._own[learner] = self._logs.write(learner, events, replacing=own)
        self._pack()

    def note_code(self, learner: str, task: str, text: str, *, replacing: str = "") -> str:
        """Code is saved at every key, so it has a log to itself. Gives that log's key."""
        event = self._event("code", {"task": task, "text": text})
        key = self._logs.write(learner, [event], replacing=replacing)
        self._pack()
        return key

    @contextmanager
    def once_for(self, tap: str) -> Iterator[None]:
        """Inside, events are named after this tap, so two tabs that both replay it make one."""
        usual = self._writer, self._count
        self._writer, self._count = tap, 0
        try:
            yield
        finally:
            self._writer, self._count = usual

    def _event(self, did: str, details: dict[str, object]) -> Event:
        self._count += 1
        id = f"{self._writer}-{self._count}"
        return {"id": id, "time": self.read().next_time(), "did": did, **details}

    def _pack(self) -> None:
        self.read()
        self._logs.pack_if_large()

    def merge(self, events: Iterable[Event]) -> int:
        """Give the current learner those of these events that they lack. Returns how many."""
        id = self.read().current.id
        fresh = {
            event["id"]: event
            for event in events
            if not self._history.has(id, event) and event["did"] not in ("name", "switch")
        }
        if len(fresh) > _LOG_LENGTH:
            self._logs.write_packed(id, list(fresh.values()))
        elif fresh:
            self._logs.write(id, list(fresh.values()))
        return len(fresh)

    def named(self, name: str) -> Learner | None:
        learners = self.read().learners.values()
        return next((each for each in learners if each.name.casefold() == name.casefold()), None)

    def rename(self, typed: str) -> None:
        self.note("name", name=self._free_name(typed, self.read().current))

    def add_learner(self, typed: str) -> None:
        name, id = self._free_name(typed), token()
        before = self.read().current.id
        if before not in self._history.learners and self._keys_of(before):
            self.note("switch")  # they have only played, and would not be listed without an event
        self.note("name", learner=id, name=name)
        self.switch(id)

    def _free_name(self, typed: str, owner: Learner | None = None) -> str:
        if not (name := tidy_name(typed)):
            raise Unreadable(say("Type a name first."))
        if len(name) > LONGEST_NAME:
            raise Unreadable(say("A name may have up to {most} letters.", most=LONGEST_NAME))
        if (namesake := self.named(name)) and (owner is None or namesake.id != owner.id):
            raise Unreadable(
                say("{name} is here already. Choose that learner, or add an initial.", name=name)
            )
        return name

    def switch(self, id: str) -> None:
        """For this tab or notebook, and for those opened later."""
        if id in self.read().learners:
            self.note("switch", learner=id)
            self._store.learner = id

    def erase(self, id: str, *, keep_name: bool) -> None:
        """Delete all that is stored for a learner. Logs that cannot be read stay."""
        before = self.read()
        for key in self._keys_of(id):
            if key not in before.unreadable:
                self._store.delete(key)
        if keep_name and id in before.learners:
            self.note("name", learner=id, name=before.learners[id].name)
            self.switch(id)
        elif id == before.current.id:
            self._store.learner = None

    def _keys_of(self, id: str) -> list[str]:
        return [key for each in formats.LEARNERS_OWN for key in self._store.keys(each.key(id))]


@cache
def journal_of(store: Store) -> Journal:
    """The one writer that all the widgets of a page or a notebook share."""
    return Journal(store)
