"""What the classroom keeps in a store: a teacher's assignments, and each pupil's paper."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from ginlib.course.classroom import documents
from ginlib.course.classroom.assignment import Assignment
from ginlib.course.classroom.hand_in import HandIn, now
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.work import Step
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable

VERSION = 1
_UNREADABLE = say(
    "Something saved here is damaged, or comes from a newer edition of the course. It has been "
    "left as it is."
)


class Storable(Protocol):
    def values(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=Storable)


class Shelf(Generic[T]):
    """Things of one kind, a key each. It follows the store, which another tab may change."""

    def __init__(self, store: Store, kind: str, read: Callable[[Fields], T]) -> None:
        self._store, self._read = store, read
        self._prefix, self._format = f"{kind}.", f"ginlib-{kind}"
        self._known: dict[str, tuple[str | None, T | None]] = {}

    def get(self, name: str) -> T | None:
        text = self._store.read(self._prefix + name)
        if name not in self._known or self._known[name][0] != text:
            self._known[name] = text, self._parse(text) if text else None
        return self._known[name][1]

    def _parse(self, text: str) -> T | None:
        try:
            values = documents.read_json(text, _UNREADABLE)
            return self._read(Fields(documents.checked(values, self._format, VERSION, _UNREADABLE)))
        except GinError:
            return None

    def all(self, start: str = "") -> dict[str, T]:
        names = [key.removeprefix(self._prefix) for key in self._store.keys(self._prefix + start)]
        return {name: thing for name in names if (thing := self.get(name))}

    def put(self, name: str, thing: T) -> None:
        if self.get(name) is None and (spoilt := self._known[name][0]):
            self._store.write(f"unreadable.{self._prefix}{name}", spoilt)
        text = documents.write_json({"format": self._format, "version": VERSION, **thing.values()})
        self._store.write(self._prefix + name, text)
        self._known[name] = text, thing

    def remove(self, name: str) -> None:
        if self.get(name):
            self._store.delete(self._prefix + name)

    def troubles(self) -> list[Phrase]:
        spoilt = any(text and thing is None for text, thing in self._known.values())
        return [_UNREADABLE] if spoilt else []


@dataclass(frozen=True)
class Paper:
    """A pupil's work. It holds the questions, so a new release cannot change them half way."""

    work: HandIn
    handed_in: bool = False
    changed: bool = False  # since it was handed in
    closed: bool = False  # the solutions were seen, so no answer can change

    @property
    def name(self) -> str:
        return f"{self.work.assignment.id}.{self.work.sitting}"

    def after(self, place: int, step: Step) -> "Paper":
        return replace(self, work=self.work.after(place, step), changed=self.handed_in)

    def renamed(self, name: str) -> "Paper":
        return replace(self, work=replace(self.work, name=name), changed=self.handed_in)

    def handed(self) -> "Paper":
        """Unchanged work keeps its time, so it is the same file, which counts once."""
        if self.handed_in and not self.changed:
            return self
        return replace(self, work=replace(self.work, time=now()), handed_in=True, changed=False)

    def values(self) -> dict[str, Any]:
        return vars(self) | {"work": self.work.values()}

    @classmethod
    def read(cls, given: Fields) -> "Paper":
        flags = map(given.flag, ("handed_in", "changed", "closed"))
        return cls(HandIn.from_values(given.raw("work")), *flags)


@dataclass(frozen=True)
class Issued:
    """An assignment that this teacher made, and when."""

    assignment: Assignment
    time: str

    def values(self) -> dict[str, Any]:
        return {"assignment": self.assignment.values(), "time": self.time}

    @classmethod
    def read(cls, given: Fields) -> "Issued":
        return cls(Assignment.from_values(given.raw("assignment")), given.text("time"))


@dataclass(frozen=True)
class Drafted:
    """A teacher's own exercises that are in no assignment yet."""

    exercises: tuple[Exercise, ...] = ()

    def values(self) -> dict[str, Any]:
        return {"exercises": [exercise.values() for exercise in self.exercises]}

    @classmethod
    def read(cls, given: Fields) -> "Drafted":
        listed: list[Mapping[str, Any]] = given.raw("exercises")
        if not isinstance(listed, list):
            raise Unreadable(_UNREADABLE)
        return cls(tuple(map(Exercise, listed)))


def papers(store: Store) -> Shelf[Paper]:
    return Shelf(store, "paper", Paper.read)


def issued(store: Store) -> Shelf[Issued]:
    return Shelf(store, "issued", Issued.read)


def drafted(store: Store) -> Shelf[Drafted]:
    return Shelf(store, "drafted", Drafted.read)
