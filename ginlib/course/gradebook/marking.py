"""One hand-in, marked afresh from its questions, and what the teacher has decided about it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from operator import add
from typing import TYPE_CHECKING

from ginlib.course.classroom import documents
from ginlib.course.classroom.assignment import same_id
from ginlib.course.classroom.hand_in import HandIn, Response, local_time
from ginlib.course.exercises.answers import Answer
from ginlib.course.gradebook import names
from ginlib.course.gradebook.uploaders import upload_in
from ginlib.text.catalogue import say

if TYPE_CHECKING:
    from ginlib.course.misconceptions.catalogue import Misconception


@dataclass(frozen=True)
class Mark:
    response: Response
    right: bool | None  # None: unanswered, which is not wrong
    telling: Answer | None = None  # what the pupil believed before any verdict
    mix_up: "Misconception | None" = None  # only one that alone explains that answer


def mark(response: Response, marking: str) -> Mark:
    if (counted := response.counted(marking)) is None:
        return Mark(response, None)
    telling = response.attempts[0] if marking == "best" else counted
    exercise = response.exercise
    return Mark(response, exercise.is_right(counted), telling, exercise.mix_up(telling))


@dataclass(frozen=True)
class MarkCounts:
    right: int
    wrong: int
    unanswered: int
    unchecked: int = 0  # programs

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> "MarkCounts":
        results = [each.right for each in marks]
        return cls(results.count(True), results.count(False), results.count(None))

    def __add__(self, other: "MarkCounts") -> "MarkCounts":
        return MarkCounts(*map(add, vars(self).values(), vars(other).values()))

    @property
    def answered(self) -> int:
        return self.right + self.wrong + self.unchecked

    @property
    def questions(self) -> int:
        return self.answered + self.unanswered


# Whose work an upload is, where the name inside is not the uploader's.
UPLOADER, NAMED = "uploader", "named"
UNKNOWN_ROSTER = ""  # version 1 of the saved gradebook did not say which a row was chosen in


@dataclass
class Decisions:
    left_out: bool = False
    admitted: bool = False  # counted although it differs from the class's
    # A decision on who is who divides some hand-ins into parts, one for each pupil.
    parts: dict[str, int] = field(default_factory=dict)  # this one's, by the decision
    rows: dict[str, str] = field(default_factory=dict)  # by the roster's id; "" for no row

    def take(self, other: "Decisions") -> None:
        """Add those of a saved gradebook. Where both speak, these stand."""
        self.left_out |= other.left_out
        self.admitted |= other.admitted
        self.parts, self.rows = other.parts | self.parts, other.rows | self.rows


def digest(values: object) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:20]


def _shape(question: dict[str, object]) -> list[object]:
    """What all pupils' questions at one place share. Where the rules are the answer, they vary."""
    rules = None if question["kind"] == "which-rules" else question.get("rules")
    return [question["kind"], question.get("level"), rules]


class Entry:
    """Its digests last only while the program runs: nothing saved is looked up by one."""

    def __init__(self, file: str, hand_in: HandIn) -> None:
        file = documents.encodable(file)
        upload = upload_in(file)
        if len(file) > 300:  # a saved gradebook knows the uploader only by this
            file = upload.part if upload else file[-300:]
        self.file, self.hand_in, self.decided = file, hand_in, Decisions()
        self.uploader = upload.uploader if upload else None
        self.late = bool(upload and upload.late)
        self.misnamed = bool(upload and not upload.uploader.may_be(hand_in.name))
        account = self.uploader and (self.uploader.system, self.uploader.number)
        values = hand_in.values()
        self.size = len(json.dumps([file, values]))
        # Saving the file and then copying the code gives the same work at two times.
        self.work = digest(values | {"time": None})
        self.key = digest([self.work, account])
        dealt = [each["exercise"] for each in values["questions"][: hand_in.assignment.count]]
        own = [each["exercise"] for each in values["questions"][hand_in.assignment.count :]]
        shapes = list(map(_shape, dealt))
        self.paper = digest([values["assignment"], shapes, own])  # the same for a whole class
        self.hands = digest(dealt) if len(dealt) > 2 else ""  # fewer could agree by chance
        self.id = same_id(hand_in.pupil_id)
        self.exact, self.loose = names.exact(hand_in.name), names.loose(hand_in.name)
        self.claim = digest([account, self.id, self.exact])  # who uploaded it, under whose name
        self._marks: dict[str, list[Mark]] = {}
        self.marks(hand_in.assignment.marking)

    def marks(self, marking: str) -> list[Mark]:
        if marking not in self._marks:
            self._marks[marking] = [mark(each, marking) for each in self.hand_in.responses]
        return self._marks[marking]

    @property
    def name(self) -> str:
        return names.shown(self.hand_in.name) or str(say("(no name)"))

    @property
    def label(self) -> str:
        typed = names.shown(self.hand_in.typed_id, 40)
        return f"{self.name} ({typed})" if typed else self.name

    @property
    def time(self) -> str:
        return local_time(self.hand_in.time)
