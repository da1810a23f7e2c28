"""What a teacher sets, and the questions that it gives each pupil."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any
from unicodedata import normalize

from ginlib.course.classroom import documents
from ginlib.course.dealing.chance import Chance
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.skills import SKILLS
from ginlib.rules.presets import PAGAT, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.storage.formats import ASSIGNMENT
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt

FORMAT, VERSION = ASSIGNMENT.name, ASSIGNMENT.version
MOST_DEALT, MOST_OWN, MOST_OWN_BYTES, LONGEST_TITLE = 40, 30, 50_000, 80
MOST_TASKS = 12
_REDEALS = 60  # a kind may have fewer questions than a paper asks of it
# What a pupil cannot see, or would not call another question for.
_NO_DIFFERENCE = ("id", "version", "level", "rules", "among", "first", "dealer", "stock")

MARKINGS = {
    "first": say("The first attempt counts"),
    "best": say("The best attempt counts"),
    "last": say("The last answer counts, and nothing is checked before the hand-in"),
}


def new_id() -> str:
    return os.urandom(4).hex()


@dataclass(frozen=True, kw_only=True, eq=False)
class Settings:
    """What a teacher chooses. Until it is an assignment, it may lack a topic and a title."""

    title: str = ""
    skills: tuple[str, ...] = ()
    count: int = 10
    level: int = 1
    rules: Rules = PAGAT
    hints: bool = True
    marking: str = "first"
    tasks: tuple[str, ...] = ()  # ids in `python_track.tasks.TASKS`

    def __post_init__(self) -> None:
        for skill in self.skills:
            if skill not in SKILLS:
                raise BadField("skills", say('There is no skill "{typed}".', typed=excerpt(skill)))
        if len(self.tasks) > MOST_TASKS:
            raise Unreadable(say("An assignment holds up to {most} Python tasks.", most=MOST_TASKS))
        for task in self.tasks:
            if not re.fullmatch("[a-z][a-z0-9-]{0,39}", task):
                raise BadField("tasks", say("It is damaged."))

    def chosen(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Settings)}

    def values(self) -> dict[str, Any]:
        values = self.chosen() | {"skills": list(self.skills), "rules": self.rules.values()}
        del values["tasks"]
        return values | ({"tasks": list(self.tasks)} if self.tasks else {})

    @staticmethod
    def read(given: Fields, title: str) -> "Settings":
        if not isinstance(given.raw("rules"), Mapping):
            raise BadField("rules", say("Give the rules' values."))
        with given.blame("rules"):
            rules = rules_of(given.raw("rules"))
        return Settings(
            title=documents.encodable(title),
            skills=tuple(dict.fromkeys(given.texts("skills"))),
            count=given.number("count", 0, MOST_DEALT),
            level=given.number("level", LEVELS[0], LEVELS[-1]),
            rules=rules,
            hints=given.flag("hints"),
            marking=given.word("marking", MARKINGS),
            tasks=tuple(dict.fromkeys(given.texts("tasks"))) if given.has("tasks") else (),
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Assignment(Settings):
    """`count` questions on `skills`, dealt anew for each pupil, then the teacher's `own`, then
    the Python `tasks`.

    A task may be another course's own, so an id need not be in `TASKS`: whoever shows or checks one
    must expect `task_named` to refuse it. `marking` is about questions: a task's last code counts.
    """

    id: str
    own: tuple[Exercise, ...] = ()
    distinct: bool = False  # a repeated question is dealt again; the first release's links keep it

    def __post_init__(self) -> None:
        super().__post_init__()
        if not re.fullmatch("[a-z0-9]{1,40}", self.id):
            raise BadField("id", say("Use up to 40 small letters and digits."))
        if not 0 < len(self.title) <= LONGEST_TITLE:
            raise BadField("title", say("Use 1 to {most} characters.", most=LONGEST_TITLE))
        if not self.worth or bool(self.count) != bool(self.skills):
            raise Unreadable(
                say("Choose a topic or a Python task, or add an exercise of your own.")
            )
        check_own(self.own, self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assignment) and self.values() == other.values()

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def length(self) -> int:
        """How many card questions it has. With tasks, that may be none."""
        return self.count + len(self.own)

    @property
    def worth(self) -> int:
        """Full marks: one for each question and each task. It is also the last place."""
        return self.length + len(self.tasks)

    @property
    def version(self) -> int:
        """The oldest that can hold it, for its link, its file and its hand-ins."""
        return 2 if self.tasks or self.distinct else 1

    def questions(self, pupil_id: str) -> list[Exercise]:
        """This pupil's. At each place, all pupils have the same kind, trap and level."""
        return list(self.dealt_to(f"pupil {same_id(pupil_id)}"))

    def dealt_to(self, seed: str) -> Iterator[Exercise]:
        """The questions for any seed, such as a worksheet's version."""
        asked: list[Exercise] = []
        for order, skill in enumerate(self.skills):
            for step in range(len(range(order, self.count, len(self.skills)))):
                deal = self._deal(seed, skill, step)
                distinct = self.distinct or skill == "puzzles"  # no released link has that skill
                asked.append(self._unlike(asked, deal, seed, step) if distinct else deal)
                yield asked[-1]
        yield from self.own

    def _unlike(self, asked: list[Exercise], first: Exercise, seed: str, step: int) -> Exercise:
        """A new question at this place; failing that, an old one on other cards."""
        gists, ids = set(map(_gist, asked)), {each.id for each in asked}
        again = (self._deal(f"{seed}/again {n}", first.skill, step) for n in range(_REDEALS))
        spare = first
        for each in chain([first], again):
            if _gist(each) not in gists:
                return each
            if spare.id in ids:
                spare = each
        return spare

    def _deal(self, seed: str, skill: str, step: int) -> Exercise:
        from ginlib.course.drills import generate, plan  # grading needs no dealer

        # A short assignment has only part of a round, so the next one starts elsewhere in it.
        # The start is even, since that is where a round has its traps.
        length = len(plan(skill))
        place = 2 * Chance(self.id, skill).between(0, (length - 1) // 2) + step
        for skipped in range(length):  # some rules leave a kind with nothing to ask
            try:
                return generate(
                    f"{self.id}/{seed}/{step}", skill, self.level, self.rules, place=place + skipped
                )
            except (Unreadable, AgainstTheRules):  # a download that failed says so itself
                continue
        raise Unreadable(
            say(
                'These rules leave nothing to ask about "{skill}". Drop it, or change the rules.',
                skill=SKILLS[skill].title,
            )
        )

    def values(self) -> dict[str, Any]:
        own = [documents.without_rules(exercise, self.rules) for exercise in self.own]
        values = {"version": self.version, "id": self.id, **super().values(), "own": own}
        return ASSIGNMENT.stamp(values | ({"distinct": True} if self.distinct else {}))

    @classmethod
    def from_values(cls, values: object) -> "Assignment":
        given = Fields(ASSIGNMENT.check(values))
        settings = Settings.read(given, given.text("title"))
        own = given.raw("own") if given.has("own") else []
        if not isinstance(own, list) or len(own) > MOST_OWN:
            raise BadField("own", say("Give a list of at most {most}.", most=MOST_OWN))
        exercises = tuple(documents.with_rules(each, settings.rules) for each in own)
        distinct = given.has("distinct") and given.flag("distinct")
        return cls(id=given.text("id"), own=exercises, distinct=distinct, **settings.chosen())

    @property
    def file_name(self) -> str:
        return documents.safe_file_name("assignment", self.title, self.id, ending=".json")


def _gist(exercise: Exercise) -> str:
    """The same for one question with its cards in another order, or a measured position's suits
    changed round. Links deal by this, so it never changes."""
    values = exercise.values()
    if "measured" in values:
        return str(sorted(values["measured"].items()))
    told = (name for name in sorted(values) if name not in _NO_DIFFERENCE)
    return str([(name, sorted(str(values[name]).split())) for name in told])


def check_own(own: tuple[Exercise, ...], rules: Rules) -> None:
    size = len(documents.write_json([documents.without_rules(each, rules) for each in own]))
    if len(own) > MOST_OWN or size > MOST_OWN_BYTES:
        raise Unreadable(
            say(
                "An assignment holds up to {most} exercises of your own, or {size} kB of them. "
                "Split them between two assignments.",
                most=MOST_OWN,
                size=MOST_OWN_BYTES // 1000,
            )
        )


def same_id(pupil_id: str) -> str:
    """A pupil's id, however it is typed the next time.

    >>> same_id(" 7B 12") == same_id("7b12")
    True
    """
    return "".join(normalize("NFKC", pupil_id).casefold().split())


def write_assignment(assignment: Assignment) -> str:
    return ASSIGNMENT.write(assignment.values())


def read_assignment(data: bytes | str) -> Assignment:
    return Assignment.from_values(ASSIGNMENT.read(data))
