"""What every misconception is: a wrong way to compute, its words, its bait and an example."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from ginlib.course.dealing.dealer import Trap
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase


class Example(NamedTuple):
    """A question, and the wrong answer that shows the misconception, worked out by hand."""

    kind: str
    fields: Mapping[str, object]
    answer: Answer

    @classmethod
    def deadwood(cls, cards: str, typed: int) -> "Example":
        return cls("count-deadwood", {"cards": cards}, Answer(numbers=(typed,)))

    @classmethod
    def choice(cls, kind: str, choice: str, **fields: object) -> "Example":
        return cls(kind, fields, Answer(choice=choice))

    @classmethod
    def score(cls, winner: str, points: int, **fields: object) -> "Example":
        kind = "score-showdown" if "knocker" in fields else "score-totals"
        return cls(kind, fields, Answer(choice=winner, numbers=(points,)))


class Misconception(Belief, Trap):
    """Override the step of `Belief` that it gets wrong, and the part of `Trap` that baits it."""

    slug: ClassVar[str]  # stored in progress, so it never changes
    page: ClassVar[str]  # the chapter that teaches the rule
    anchor: ClassVar[str] = ""  # where in that chapter, if not at the label `why-SLUG`
    title: ClassVar[Phrase]
    explanation: ClassVar[Phrase]
    example: ClassVar[Example]
    kinds: ClassVar[tuple[str, ...]]  # those that drill it, in turn

    @property
    def label(self) -> str:
        return self.anchor or f"why-{self.slug}"

    def forms(self, question: Question) -> Sequence[Belief]:
        """The ways in which it can go wrong on this question. Most have one."""
        return (self,)

    def is_plain(self, answer: Answer) -> bool:
        """Whether it gives this answer so easily that no other need be suspected."""
        return False

    def shows_in(self, kind: str, answer: Answer) -> bool:
        """False where it would fit almost any wrong answer, so that a fit is no evidence."""
        return True

    def is_reversed_in(self, question: Question) -> bool:
        """Whether the question's rules make it right, in a way that is itself worth asking."""
        return False

    def drill_rules(self, chosen: Rules) -> Rules:
        """The rules for a drill on just this, if the chosen ones would never bring it out."""
        return chosen

    def __repr__(self) -> str:
        return f"<Misconception {self.slug}>"
