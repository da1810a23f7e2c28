"""A learner's unfinished rounds, as they are stored so that a reload carries on."""

from dataclasses import dataclass
from zlib import crc32

from ginlib.course import drills
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.course.progress.mistakes import REVIEW
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.storage.format import Values
from ginlib.storage.formats import DRILL_ROUND
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase

FOCUSED_ROUND = 5


@dataclass(frozen=True)
class Round:
    """The questions come from the seed, and the work on them is in the journal."""

    asked: str  # a skill or a misconception
    seed: str
    level: int
    rules: Rules
    since: int  # the round's events are later than this
    shown: int  # and those of the open question, later than this
    results: tuple[bool, ...] = ()

    @property
    def id(self) -> str:
        return f"{crc32(ascii((self.asked, self.seed, self.since)).encode()):08x}"

    @property
    def length(self) -> int:
        focused = self.asked in MISCONCEPTIONS
        return FOCUSED_ROUND if focused else len(drills.plan(self.asked))

    def question(self, number: int) -> Exercise:
        focused = self.asked in MISCONCEPTIONS
        deal = drills.focused_question if focused else drills.drill_question
        return deal(self.seed, self.asked, self.level, self.rules, number)

    def values(self) -> Values:
        return vars(self) | {"rules": self.rules.values()}

    @classmethod
    def read(cls, values: Values) -> "Round":
        field = DRILL_ROUND.field
        read = cls(
            field(values, "asked", str),
            field(values, "seed", str),
            field(values, "level", int),
            rules_of(values["rules"]),
            field(values, "since", int),
            field(values, "shown", int),
            tuple(result is True for result in field(values, "results", list)),
        )
        drills.check_level(read.level)
        if read.asked != REVIEW and len(read.results) >= read.length:
            raise DRILL_ROUND.damaged("results")
        return read


class UnfinishedRounds:
    """The open round, which a reload shows, and the paused ones. One never overwrites another."""

    def __init__(self, store: Store, learner: str, drill: str) -> None:
        self.learner, self._key = learner, DRILL_ROUND.key(learner, drill)
        self._saved = Saved(store, DRILL_ROUND, Round.read, Round.values)

    def open(self) -> Round | None:
        """Earlier releases stored a review too. Its answers are in the journal, for Today."""
        opened = self._saved.get(self._key)
        return opened if opened and opened.asked != REVIEW else None

    def all(self) -> list[Round]:
        """The latest first."""
        found = [self.open(), *self._saved.all(f"{self._key}.").values()]
        return sorted(filter(None, found), key=lambda each: -each.shown)

    def find(self, id: str) -> Round | None:
        opened = self.open()
        return opened if opened and opened.id == id else self._saved.get(f"{self._key}.{id}")

    def save(self, round: Round) -> None:
        """It becomes the open one."""
        if (opened := self.open()) and opened.id != round.id:
            self.pause(opened)
        self._saved.put(self._key, round)
        self._saved.remove(f"{self._key}.{round.id}")

    def pause(self, round: Round) -> None:
        self.remove(round)
        self._saved.put(f"{self._key}.{round.id}", round)

    def remove(self, round: Round) -> None:
        opened = self.open()
        self._saved.remove(
            self._key if opened and opened.id == round.id else f"{self._key}.{round.id}"
        )

    def take_from(self, other: "UnfinishedRounds") -> int:
        """Move another device's rounds here, and count those that are new or have gone further."""
        taken, was_open = 0, other.open()
        for round in other.all():
            other.remove(round)
            if (known := self.find(round.id)) and len(known.results) >= len(round.results):
                continue
            if (shown := self.open() or was_open) and shown.id == round.id:
                self.save(round)
            else:
                self.pause(round)
            taken += self.find(round.id) is not None
        other._saved.remove(other._key)  # if it is a review
        return taken

    def troubles(self) -> list[Phrase]:
        return self._saved.troubles(self._key)
