"""Is it a set, a run, or no meld?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import why_no_meld
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import by_rank
from ginlib.rules.hand import FULL_HAND
from ginlib.rules.melds import is_meld
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class IsMeld(Question):
    skill = "melds"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", 1, FULL_HAND)

    def prompt(self) -> Phrase:
        return say("Is this a meld?")

    def form(self) -> Form:
        return Form(
            choices={
                "set": say("A set"),
                "run": say("A run"),
                "no": say_as("these cards are", "No meld"),
            }
        )

    def scene(self, hand: Child) -> Child:
        return drawing.row(self.cards)

    def answers(self, belief: Belief) -> list[Answer]:
        if not belief.is_meld(self.cards):
            return [Answer(choice="no")]
        return [Answer(choice="set" if self.cards[0].rank == self.cards[1].rank else "run")]

    def why_wrong(self, answer: Answer) -> Phrase:
        first, *rest = by_rank(self.cards)
        if answer.choice == "set" and rest and rest[-1].rank != first.rank:
            return say(
                "A set has one rank, and {card} and {other} differ in rank.",
                card=first,
                other=rest[-1],
            )
        if answer.choice == "run" and rest and rest[-1].rank == first.rank:
            return say("{cards} have one rank, and a run needs different ranks.", cards=self.cards)
        if not is_meld(self.cards):
            return why_no_meld(self.cards)
        return say("{cards} do belong together. What do they share?", cards=self.cards)

    def hints(self) -> list[Phrase]:
        return [
            say("A set is three or four cards of one rank."),
            say("A run is three or more cards in sequence, in one suit. The ace is low."),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        return [explain.meld_verdict(self.cards)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        size = dealer.chance.between(3, 2 + dealer.level)
        cards = dealer.bait() if dealer.aimed else dealer.meld(size)
        return {"cards": dealer.chance.shuffled(cards) if dealer.level > 1 else cards}
