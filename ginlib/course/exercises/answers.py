"""How a question is answered, and an answer as a value that can be stored and compared."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.rules.notation import parse_cards
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt
from ginlib.text.typed import plainly, whole_number

_DAMAGED = say("This answer is damaged, or belongs to another question.")


@dataclass(frozen=True)
class Answer:
    """What a learner gave. `Answer()` is "none": no meld, nothing to lay off.

    >>> Answer.tapping(parse_cards("9C 7C")).values()
    {'cards': '7C 9C'}
    """

    cards: Cards = field(default_factory=Cards)  # in card order, like each meld
    melds: tuple[Cards, ...] = ()
    choice: str = ""
    numbers: tuple[int, ...] = ()

    @classmethod
    def tapping(cls, cards: Iterable[Card]) -> "Answer":
        return cls(cards=by_rank(cards))

    @classmethod
    def grouping(cls, melds: Iterable[Iterable[Card]]) -> "Answer":
        return cls(melds=tuple(sorted(map(by_rank, melds))))

    @property
    def is_bare_choice(self) -> bool:
        return bool(self.choice) and not self.numbers

    def values(self) -> dict[str, Any]:
        """As JSON."""
        parts = {
            "cards": str(self.cards),
            "melds": [str(meld) for meld in self.melds],
            "choice": self.choice,
            "numbers": list(self.numbers),
        }
        return {name: part for name, part in parts.items() if part}

    @classmethod
    def from_values(cls, values: object) -> "Answer":
        if not isinstance(values, Mapping):
            raise Unreadable(_DAMAGED)
        cards, choice = values.get("cards", ""), values.get("choice", "")
        melds, numbers = values.get("melds", []), values.get("numbers", [])
        if not (
            isinstance(melds, list)
            and isinstance(numbers, list)
            and all(isinstance(text, str) for text in (cards, choice, *melds))
            and all(type(number) is int for number in numbers)
        ):
            raise Unreadable(_DAMAGED)
        grouped = cls.grouping(map(parse_cards, melds)).melds
        return cls(by_rank(parse_cards(cards)), grouped, choice, tuple(numbers))


@dataclass(frozen=True)
class Form:
    """What a learner is offered to answer with: cards or numbers, or choices, alone or with either.

    With `tap="notes"` the cards can be ticked off while counting, and are no part of the answer.
    """

    cards: Cards = field(default_factory=Cards)
    tap: Literal["some", "one", "groups", "notes"] = "some"
    nothing: Phrase | None = None  # the button that answers "none"
    choices: Mapping[str, object] = field(default_factory=dict)  # labels by key
    numbers: tuple[Phrase, ...] = ()  # the label of each field
    wanted: int = 0  # how many cards to tap, where the question says so

    @property
    def answered_with_cards(self) -> bool:
        return bool(self.cards) and self.tap != "notes"

    @property
    def chooses_first(self) -> bool:
        """Whether a choice is only a part of the answer, and so waits for Check."""
        return bool(self.numbers) or self.answered_with_cards

    def admits(self, answer: Answer) -> bool:
        """Whether a learner could have given this answer."""
        if not _well_formed(answer):
            return False
        grouped = [card for meld in answer.melds for card in meld]
        used, unused = (grouped, answer.cards) if self.tap == "groups" else (answer.cards, grouped)
        if self.answered_with_cards:
            most = 1 if self.tap == "one" else len(self.cards)
            fits = len(set(used) & set(self.cards)) == len(used) <= most and all(answer.melds)
            fits = fits and bool(used or self.nothing)
        else:
            fits = not used
        chosen = answer.choice in self.choices if self.choices else not answer.choice
        return fits and not unused and chosen and len(answer.numbers) == len(self.numbers)

    def require(self, answer: Answer) -> None:
        if not self.admits(answer):
            raise Unreadable(_DAMAGED)


def _well_formed(answer: object) -> bool:
    return (
        isinstance(answer, Answer)
        and isinstance(answer.choice, str)
        and all(isinstance(part, tuple) for part in (answer.cards, answer.melds, answer.numbers))
        and all(isinstance(meld, tuple) for meld in answer.melds)
        and all(type(number) is int for number in answer.numbers)
    )


def read_number(typed: str) -> int:
    if not plainly(typed):
        raise Unreadable(say("Type a number first."))
    if (number := whole_number(typed)) is None:
        raise Unreadable(
            say(
                'Cannot read "{typed}". Type one whole number, 0 or more, in digits.',
                typed=excerpt(typed.strip()),
            )
        )
    return number
