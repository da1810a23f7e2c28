"""What a pupil hands in: their questions, attempts and code, and never a mark."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from ginlib.course.classroom import codes, documents
from ginlib.course.classroom.assignment import MOST_DEALT, MOST_OWN, Assignment, new_id
from ginlib.course.classroom.enclosures import Enclosure, enclosures
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import LONGEST_LIST, BadField, Fields
from ginlib.course.exercises.work import Step
from ginlib.rules.rule_set import Rules
from ginlib.storage.decoding import decode
from ginlib.storage.formats import ASSIGNMENT, HAND_IN
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

FORMAT, VERSION = HAND_IN.name, HAND_IN.version
MOST_ATTEMPTS, LONGEST_NAME = 20, 1000
MOST_CODE_BYTES = 20_000  # of a task's code as JSON, so that the longest hand-in can be read
MADE_UP = "auto-"  # starts the id of a pupil who typed none

_MISCOUNTED = say("It does not hold each of the assignment's questions once, in order.")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def local_time(moment: datetime) -> str:
    """By this device's clock. A server's is often UTC and not the school's, so that is named."""
    with suppress(ValueError, OverflowError, OSError):  # a year that the system cannot convert
        moment = moment.astimezone()
    return to_the_minute(moment) + ("" if moment.utcoffset() else " UTC")


def to_the_minute(moment: datetime) -> str:
    return moment.isoformat(" ", "minutes")[:16]


@dataclass(frozen=True)
class Response:
    """One question, and what the pupil did with it."""

    place: int  # from 1; the same kind of question for the whole class
    exercise: Exercise
    attempts: tuple[Answer, ...] = ()  # oldest first; none if it is unanswered
    hints: int = 0
    early_hints: int = 0  # those seen before the first attempt

    def counted(self, marking: str) -> Answer | None:
        """The attempt that gets the mark."""
        if not self.attempts:
            return None
        if marking == "best":
            return next(filter(self.exercise.is_right, self.attempts), self.attempts[0])
        return self.attempts[-1 if marking == "last" else 0]

    def after(self, step: Step) -> "Response":
        if isinstance(step, Answer):  # past the limit, the latest takes the last place
            return replace(self, attempts=(*self.attempts[: MOST_ATTEMPTS - 1], step))
        if step != "hint":
            return self
        early = self.early_hints + (not self.attempts)
        return replace(self, hints=self.hints + 1, early_hints=early)

    def values(self, rules: Rules) -> dict[str, Any]:
        values = {
            "place": self.place,
            "exercise": documents.without_rules(self.exercise, rules),
            "attempts": [attempt.values() for attempt in self.attempts],
            "hints": self.hints,
            "early_hints": self.early_hints,
        }
        return {name: value for name, value in values.items() if value}


@dataclass(frozen=True)
class Program:
    """One Python task, and the code that the pupil wrote for it.

    `claims_pass` is only their word that this very code passed on their own device. Anyone can
    write it into a file, so it is never a mark. The code is text: never run it outside a sandbox.
    """

    place: int  # the tasks follow the questions: from `assignment.length + 1`
    task: str  # its id
    code: str = ""  # empty: unanswered, as is a starter that was left as it is
    claims_pass: bool = False

    def __post_init__(self) -> None:
        if len(documents.write_json(self.code)) > MOST_CODE_BYTES:
            raise Unreadable(
                say(
                    "This code is over {size} kB, which a hand-in cannot hold. Take some out.",
                    size=MOST_CODE_BYTES // 1000,
                )
            )

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True, kw_only=True)
class HandIn:
    name: str
    pupil_id: str
    assignment: Assignment
    sitting: str  # the same in every hand-in of one start; another device gives another
    started: datetime
    time: datetime  # by the pupil's clock, in UTC
    responses: tuple[Response, ...]  # one for each card question
    programs: tuple[Program, ...] = ()  # one for each of `assignment.tasks`, in their order

    @classmethod
    def blank(cls, assignment: Assignment, name: str, pupil_id: str = "") -> "HandIn":
        """A pupil's questions, as yet unanswered."""
        pupil_id = pupil_id or MADE_UP + new_id()
        questions = assignment.questions(pupil_id)
        return cls(
            name=name,
            pupil_id=pupil_id,
            assignment=assignment,
            sitting=new_id(),
            started=now(),
            time=now(),
            responses=tuple(Response(place, each) for place, each in enumerate(questions, 1)),
            programs=tuple(
                Program(place, task)
                for place, task in enumerate(assignment.tasks, assignment.length + 1)
            ),
        )

    @property
    def answered(self) -> int:
        """Questions with an attempt, and tasks with code."""
        return len(self.answered_places)

    @property
    def answered_places(self) -> list[int]:
        tried = [each.place for each in self.responses if each.attempts]
        return tried + [each.place for each in self.programs if each.code]

    @property
    def typed_id(self) -> str:
        """The id that the pupil gave, if any: only such a one can be in a school's roster."""
        return "" if self.pupil_id.startswith(MADE_UP) else self.pupil_id

    @property
    def file_name(self) -> str:
        parts = "hand-in", self.name, self.pupil_id, self.assignment.id
        return documents.safe_file_name(*parts, ending=".json")

    def after(self, place: int, step: Step) -> "HandIn":
        responses = (each.after(step) if each.place == place else each for each in self.responses)
        return replace(self, responses=tuple(responses))

    def with_code(self, task: str, code: str, *, claims_pass: bool = False) -> "HandIn":
        programs = (
            Program(each.place, task, documents.encodable(code), claims_pass and bool(code))
            if each.task == task
            else each
            for each in self.programs
        )
        return replace(self, programs=tuple(programs))

    def values(self) -> dict[str, Any]:
        """Rules are stated once, and the teacher's own exercises only among the questions."""
        values = {
            "version": self.assignment.version,
            "name": self.name,
            "pupil_id": self.pupil_id,
            "time": self.time.isoformat(),
            "started": self.started.isoformat(),
            "sitting": self.sitting,
            "assignment": self.assignment.values() | {"own": len(self.assignment.own)},
            "questions": [response.values(self.assignment.rules) for response in self.responses],
        }
        if self.programs:
            values["programs"] = [program.values() for program in self.programs]
        return HAND_IN.stamp(values)

    @classmethod
    def from_values(cls, values: object) -> "HandIn":
        """Fields that this release does not know, such as a score, are ignored."""
        given = Fields(HAND_IN.check(values))
        listed = given.raw("questions")
        if not (
            isinstance(listed, list)
            and len(listed) <= MOST_DEALT + MOST_OWN
            and all(isinstance(each, Mapping) for each in listed)
            and [each.get("place") for each in listed] == list(range(1, len(listed) + 1))
        ):
            raise BadField("questions", _MISCOUNTED)
        assignment = _assignment(given.raw("assignment"), listed)
        if assignment.length != len(listed):
            raise BadField("questions", _MISCOUNTED)
        return cls(
            name=_any_text(given, "name"),
            pupil_id=_any_text(given, "pupil_id"),
            assignment=assignment,
            sitting=_any_text(given, "sitting"),
            started=_moment(given, "started"),
            time=_moment(given, "time"),
            responses=tuple(
                _response(place, Fields(each), assignment.rules)
                for place, each in enumerate(listed, 1)
            ),
            programs=_programs(given.raw("programs"), assignment) if assignment.tasks else (),
        )


def _assignment(values: object, questions: list[Any]) -> Assignment:
    if not isinstance(values, Mapping):
        raise BadField("assignment", say("It is damaged."))
    own = Fields(values).number("own", 0, min(MOST_OWN, len(questions)))
    exercises = [each.get("exercise") for each in questions[len(questions) - own :]]
    return Assignment.from_values({**values, "own": exercises})


def _response(place: int, given: Fields, rules: Rules) -> Response:
    try:
        exercise = documents.with_rules(given.raw("exercise"), rules)
        listed = given.raw("attempts") if given.has("attempts") else []
        if not isinstance(listed, list) or len(listed) > MOST_ATTEMPTS:
            raise BadField("attempts", say("Give a list of at most {most}.", most=MOST_ATTEMPTS))
        attempts = tuple(map(Answer.from_values, listed))
        for attempt in attempts:
            exercise.form.require(attempt)
        hints, early = (
            given.number(name, 0, LONGEST_LIST) if given.has(name) else 0
            for name in ("hints", "early_hints")
        )
    except GinError as error:
        raise Unreadable(say("Question {n}: {cause}", n=place, cause=error.phrase)) from None
    return Response(place, exercise, attempts, hints, early)


def _programs(listed: object, assignment: Assignment) -> tuple[Program, ...]:
    if not (
        isinstance(listed, list)
        and all(isinstance(each, Mapping) for each in listed)
        and tuple(each.get("task") for each in listed) == assignment.tasks
    ):
        raise BadField("programs", _MISCOUNTED)
    programs = []
    for place, each in enumerate(listed, assignment.length + 1):
        code = documents.encodable(HAND_IN.field(each, "code", str, ""))
        claim = HAND_IN.field(each, "claims_pass", bool, False)
        programs.append(Program(place, each["task"], code, claim and bool(code)))
    return tuple(programs)


def _any_text(given: Fields, name: str) -> str:
    text = given.raw(name)
    if type(text) not in (str, int) or len(str(text)) > LONGEST_NAME:
        raise BadField(name, say("Give text of up to {most} characters.", most=LONGEST_NAME))
    return documents.encodable(str(text))


def _moment(given: Fields, name: str) -> datetime:
    text = given.text(name)
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise BadField(name, say("It is not a date and time.")) from None


def write_hand_in(hand_in: HandIn) -> str:
    return HAND_IN.write(hand_in.values())


def write_hand_in_code(hand_in: HandIn) -> str:
    return codes.write_code(hand_in.values())


def read_hand_in(data: bytes | str) -> HandIn:
    """A hand-in's file, or a text that holds one. Split a longer one with `codes.codes_in`."""
    first, *others = enclosures(decode(data, limit=HAND_IN.most_bytes))
    if any(each != first for each in others):
        raise Unreadable(say("It holds more than one code. Give them one at a time."))
    return read_enclosure(first)


def read_enclosure(enclosure: Enclosure) -> HandIn:
    if enclosure.format == ASSIGNMENT.name:
        raise Unreadable(say("This is the assignment itself, and not a pupil's hand-in."))
    return HandIn.from_values(enclosure.values())
