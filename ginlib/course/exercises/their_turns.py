"""The opponent's turns, as the other player saw them, and the questions that are asked of them."""

import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from ginlib.course.exercises import scenes
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.question import Question
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.notation import parse_card
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

MOST_TURNS = 8
# The rules force neither habit, so a question that leans on them must say so.
HABITS = say(
    "Assume that they take the upcard if it fits a meld, and only then. "
    "They never discard a card that fits one."
)


class Turn(NamedTuple):
    upcard: Card
    took: bool
    discard: Card

    def __str__(self) -> str:
        return f"{'take' if self.took else 'pass'} {self.upcard}, discard {self.discard}"

    def told(self) -> Phrase:
        if self.took:
            return say("They take {card}, and discard {other}.", **self._cards())
        return say("They pass {card}, and discard {other}.", **self._cards())

    def _cards(self) -> dict[str, Card]:
        return {"card": self.upcard, "other": self.discard}

    @property
    def let_go(self) -> Cards:
        return Cards([self.discard] if self.took else [self.upcard, self.discard])


def story(turns: Iterable[Turn]) -> Node:
    return el("ol", [el("li", drawing.rich(turn.told())) for turn in turns], class_="gin-story")


class TheirTurns(Question):
    """The learner has drawn from the stock each time, so whatever was let go is in the pile."""

    skill = "reading"

    def read(self, given: Fields) -> None:
        with given.blame("turns"):
            self.turns = [_turn(text) for text in given.texts("turns")]
        given.stored["turns"] = [str(turn) for turn in self.turns]
        if not 1 <= len(self.turns) <= MOST_TURNS:
            raise BadField("turns", say("Give 1 to {most} turns.", most=MOST_TURNS))
        self.held, self.pile = Cards(), Cards()
        for turn in self.turns:
            given.apart("turns", [turn.upcard], [*self.held, *self.pile])
            given.apart("turns", [turn.discard], [turn.upcard, *self.pile])
            self.held = Cards([*self.held, *[turn.upcard] * turn.took]).without([turn.discard])
            self.pile = Cards([*self.pile, *turn.let_go])
        self.hand = Cards()
        self.unseen = DECK.without([*self.held, *self.pile])

    def read_hand(self, given: Fields) -> None:
        self.hand = given.cards("cards", HAND_SIZE)
        given.apart("cards", self.hand, [*self.held, *self.pile])
        self.unseen = self.unseen.without(self.hand)

    def passed(self, card: Card) -> bool:
        return any(turn.upcard is card and not turn.took for turn in self.turns)

    def told(self) -> Child:
        return [scenes.heading(say("Their turns")), story(self.turns)]

    @staticmethod
    def idle_cards(dealer: "Dealer", count: int, avoid: Collection[Card] = ()) -> list[Card]:
        """Cards that players let go: the higher ones."""
        return [*dealer.loose(count, lambda card: card.value > 5 and card not in avoid)]


def _turn(text: str) -> Turn:
    found = re.fullmatch(r"(take|pass) (.+?),? discard (.+)", text, re.IGNORECASE)
    if not found:
        raise BadField(
            "turns", say('Write a turn as "take 8H, discard KS" or "pass 8H, discard KS".')
        )
    return Turn(parse_card(found[2]), found[1].lower() == "take", parse_card(found[3]))
