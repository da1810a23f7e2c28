"""What every kind of question is. The kind "is-meld" is the class `IsMeld` in `kinds/is_meld.py`,
so a page imports only the kinds that it shows, and a new kind is only a new file.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from ginlib.course import kinds
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.cards import Card, Cards
from ginlib.rules.rule_set import Rules
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable, excerpt
from ginlib.text.markup import Child

if TYPE_CHECKING:  # loaded only after a wrong answer, or for a drill
    from ginlib.course.dealing.dealer import Dealer


class Question(ABC):
    skill: ClassVar[str]  # a key of `SKILLS`
    rule_fields: ClassVar[tuple[str, ...]] = ()  # those of `Rules` that a learner must know
    needs_upcard: ClassVar[bool] = False  # whether a limit or doubling by the upcard matters
    measured: ClassVar[bool] = False  # by playing out: it is dealt under Pagat's rules only
    hand_to_meld = Cards()  # the hand whose best melds decide the answer
    grouped = False  # whether the question shows those melds

    def __init__(self, given: Fields, rules: Rules, first_upcard: Card | None) -> None:
        self.rules, self.first_upcard = rules, first_upcard
        self.read(given)

    @abstractmethod
    def read(self, given: Fields) -> None:
        """Take this kind's fields, and refuse a question that makes no sense."""

    @abstractmethod
    def prompt(self) -> Phrase: ...

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def answers(self, belief: Belief) -> Sequence[Answer]:
        """What somebody who believes this would answer, the plainest first."""

    @abstractmethod
    def why_wrong(self, answer: Answer) -> Phrase:
        """A reason that names the cards, and gives away as little as it can."""

    @abstractmethod
    def hints(self) -> list[Phrase]: ...

    @abstractmethod
    def working(self, answer: Answer) -> list[Phrase]:
        """Why this right answer is right."""

    @classmethod
    @abstractmethod
    def deal(cls, dealer: "Dealer") -> Mapping[str, object]:
        """The fields of a fresh question. Any that the rules refuse are simply dealt again."""

    def accepts(self, answer: Answer, belief: Belief) -> bool:
        """Override this where the answers are too many to list."""
        return answer in (self.right_answers if belief is TRUTH else self.answers(belief))

    def points_to(self, answer: Answer, belief: Belief) -> bool:
        """Whether this wrong answer is evidence of the belief."""
        return self.accepts(answer, belief)

    def prefers(self, answer: Answer, belief: Belief) -> bool:
        """Whether the belief gives this answer, and would not as soon give a right one."""
        given = self.answers(belief)
        return answer in given and not any(each in given for each in self.right_answers)

    def named(self, answer: Answer) -> Phrase | None:
        """The answer in words, where a list of its parts would not do."""
        return None

    def is_miscount(self, answer: Answer) -> bool:
        """Whether a slip in adding up gives this wrong answer."""
        return False

    @cached_property
    def right_answers(self) -> Sequence[Answer]:
        return self.answers(TRUTH)

    def scene(self, hand: Child) -> Child:
        """What lies on the baize. `hand` is the form's cards, already drawn."""
        return hand

    def solved_scene(self, answer: Answer) -> Child:
        cards = self.form().cards
        return self.scene(drawing.row(cards, marked=answer.cards) if cards else None)

    @property
    def limit(self) -> int:
        return self.rules.limit(self.first_upcard)


def kind_names() -> list[str]:
    from pkgutil import iter_modules  # slow to import, and a chapter never needs it

    return sorted(module.name.replace("_", "-") for module in iter_modules(kinds.__path__))


@cache
def kind_named(name: str) -> type[Question]:
    module = f"{kinds.__name__}.{name.replace('-', '_')}"
    if re.fullmatch(r"[a-z]{1,20}(-[a-z]{1,20}){0,5}", name):
        try:
            kind: type[Question] = getattr(import_module(module), name.title().replace("-", ""))
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
        else:
            return kind
    raise Unreadable(
        say(
            'There is no kind called "{typed}". Choose one of: {known}.',
            typed=excerpt(name),
            known=Series(tuple(kind_names())),
        )
    )
