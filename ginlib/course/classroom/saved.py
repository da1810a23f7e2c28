"""What the classroom keeps in a store: a teacher's assignments, and each pupil's paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ginlib.course.classroom.assignment import Assignment, Settings
from ginlib.course.classroom.hand_in import HandIn, now
from ginlib.course.exercises.drafts import typed_fields
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.work import Step
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT, DRAFTED, ISSUED, PAPER
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store

# Keys, and what keys start with. They are the device's, and no learner's.
PAPERS, ISSUED_LIST, OWN, FORM = "paper.", "issued.", "drafted.own", "unfinished.set-work"
REMOVED = "removed."  # before the key of what a teacher removed, and may put back


@dataclass(frozen=True)
class Paper:
    """A pupil's work. It holds the questions, so a new release cannot change them half way."""

    work: HandIn
    handed_in: bool = False
    changed: bool = False  # since it was handed in
    closed: bool = False  # the solutions were seen, so no answer can change

    @property
    def key(self) -> str:
        return f"{PAPERS}{self.work.assignment.id}.{self.work.sitting}"

    def after(self, place: int, step: Step) -> "Paper":
        return replace(self, work=self.work.after(place, step), changed=self.handed_in)

    def with_code(self, task: str, code: str, *, claims_pass: bool) -> "Paper":
        work = self.work.with_code(task, code, claims_pass=claims_pass)
        if self.closed or work.programs == self.work.programs:
            return self
        return replace(self, work=work, changed=self.handed_in)

    def renamed(self, name: str) -> "Paper":
        return replace(self, work=replace(self.work, name=name), changed=self.handed_in)

    def handed(self) -> "Paper":
        """Unchanged work keeps its time, so it is the same file, which counts once."""
        if self.handed_in and not self.changed:
            return self
        return replace(self, work=replace(self.work, time=now()), handed_in=True, changed=False)

    def values(self) -> Values:
        return vars(self) | {"work": self.work.values()}

    @classmethod
    def read(cls, values: Values) -> "Paper":
        names = "handed_in", "changed", "closed"
        flags = (PAPER.field(values, name, bool, False) for name in names)
        return cls(HandIn.from_values(values["work"]), *flags)


@dataclass(frozen=True)
class Issued:
    """An assignment that this teacher made, and when."""

    assignment: Assignment
    time: str

    def values(self) -> Values:
        return {"assignment": self.assignment.values(), "time": self.time}

    @classmethod
    def read(cls, values: Values) -> "Issued":
        return cls(Assignment.from_values(values["assignment"]), ISSUED.field(values, "time", str))


@dataclass(frozen=True)
class SetWorkForm:
    """What a teacher has chosen and typed, until it is an assignment."""

    choices: Settings = field(default_factory=Settings)
    kind: str = ""  # of the own exercise that is being written
    typed: Mapping[str, str] = field(default_factory=dict)  # and its fields
    following: tuple[str, ...] = ()  # ids of the own exercises that take the assignment's rules
    changing: str = ""  # the id of the assignment that the form was filled from

    def values(self) -> Values:
        own = {"kind": self.kind, "typed": self.typed, "following": list(self.following)}
        return {**self.choices.values(), **own, "changing": self.changing}

    @classmethod
    def read(cls, values: Values) -> "SetWorkForm":
        return cls(
            Settings.read(Fields(values), DRAFT.field(values, "title", str)),
            DRAFT.field(values, "kind", str),
            typed_fields(values["typed"]),
            tuple(map(str, DRAFT.field(values, "following", list, []))),
            DRAFT.field(values, "changing", str, ""),
        )


def papers(store: Store) -> Saved[Paper]:
    return Saved(store, PAPER, Paper.read, Paper.values)


def issued(store: Store) -> Saved[Issued]:
    return Saved(store, ISSUED, Issued.read, Issued.values)


def drafted(store: Store) -> Saved[tuple[Exercise, ...]]:
    """A teacher's own exercises that are in no assignment yet."""
    return Saved(
        store,
        DRAFTED,
        lambda values: tuple(map(Exercise, DRAFTED.field(values, "exercises", list))),
        lambda exercises: {"exercises": [each.values() for each in exercises]},
    )


def set_work_form(store: Store) -> Saved[SetWorkForm]:
    return Saved(store, DRAFT, SetWorkForm.read, SetWorkForm.values)
