"""These cards are no meld: why not?"""

from itertools import pairwise
from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import ACE, KING, by_rank
from ginlib.rules.hand import FULL_HAND
from ginlib.rules.melds import SMALLEST_MELD, is_meld
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_REASONS = {
    "few": say("Too few cards"),
    "suits": say("The suits differ"),
    "gap": say("A rank is skipped"),
    "ace": say("The ace is low"),
}


class WhyNotMeld(Question):
    skill = "melds"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", 2, FULL_HAND)
        if is_meld(self.cards):
            raise BadField("cards", say("These cards are a meld. Give some that are not."))

    def prompt(self) -> Phrase:
        return say("This is no meld. Why not?")

    def form(self) -> Form:
        return Form(choices=_REASONS)

    def scene(self, hand: Child) -> Child:
        return drawing.row(self.cards)

    def answers(self, belief: Belief) -> list[Answer]:
        """Every reason that is true of the cards. A pair's two suits are no fault."""
        ranks = sorted({card.rank for card in self.cards})
        true = {
            "few": len(self.cards) < SMALLEST_MELD,
            "ace": ranks[0] == ACE and ranks[-1] == KING,
            "suits": len(ranks) > 1 and len({card.suit for card in self.cards}) > 1,
            "gap": _skips_a_rank(ranks),
        }
        return [Answer(choice=reason) for reason, holds in true.items() if holds]

    def why_wrong(self, answer: Answer) -> Phrase:
        cards = self.cards
        if answer.choice == "few":
            return say("Three cards are enough for a meld, so {cards} is not too few.", cards=cards)
        if answer.choice == "gap" and Answer(choice="ace") in self.right_answers:
            ace = by_rank(cards)[0]
            return say("No card would fill a gap here. Look at where {ace} stands.", ace=ace)
        if answer.choice == "gap":
            return say("No rank is missing between {cards}.", cards=by_rank(cards))
        if answer.choice == "ace":
            return say("Nothing in {cards} puts an ace next to a king.", cards=cards)
        if cards[0].suit == cards[1].suit:
            return say("{cards} are all of one suit.", cards=cards)
        return say("{cards} are of one rank, and in a set the suits always differ.", cards=cards)

    def hints(self) -> list[Phrase]:
        return [
            say("Is it trying to be a set, or a run?"),
            say("Count the cards. Then check their suits, and then their ranks from low to high."),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        return [explain.meld_verdict(self.cards)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        from ginlib.course.misconceptions.melds import near_miss  # only a drill needs it

        cards = near_miss(dealer)
        return {"cards": dealer.chance.shuffled(cards) if dealer.level > 1 else cards}


def _skips_a_rank(ranks: list[int]) -> bool:
    """K-A-2 skips none: its fault is that it turns the corner."""
    steps = [high - low for low, high in pairwise([*ranks, ranks[0] + KING])]
    return sum(step > 1 for step in steps) > 1
