"""Find any one meld among some cards."""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import WHERE_TO_LOOK, meld_missed, why_no_meld
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.hand import FULL_HAND, deadwood
from ginlib.rules.melds import SMALLEST_MELD
from ginlib.text.catalogue import Phrase, say

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class FindMeld(Question):
    skill = "melds"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", SMALLEST_MELD, FULL_HAND)

    def prompt(self) -> Phrase:
        return say("Tap cards that make one meld.")

    def form(self) -> Form:
        return Form(self.cards, nothing=say("There is none"))

    def answers(self, belief: Belief) -> list[Answer]:
        melds = sorted(belief.melds_in(self.cards), key=len, reverse=True)
        return [Answer.tapping(meld) for meld in melds] or [Answer()]

    def why_wrong(self, answer: Answer) -> Phrase:
        if not answer.cards:
            return meld_missed(self.cards)
        if not deadwood(answer.cards):
            return say("{cards} is more than one meld. Tap just one.", cards=answer.cards)
        return why_no_meld(answer.cards)

    def hints(self) -> list[Phrase]:
        if meld := self.right_answers[0].cards:
            return [WHERE_TO_LOOK, say("Start from {card}.", card=meld[1])]
        return [WHERE_TO_LOOK, say("Nearly a meld is no meld. There may be none.")]

    def working(self, answer: Answer) -> list[Phrase]:
        if answer.cards:
            return [explain.meld_verdict(answer.cards)]
        return [say("No three of these cards share a rank, or follow each other in one suit.")]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        cards = [*(dealer.bait() or dealer.meld())]
        if dealer.level > 1:
            cards += dealer.trap.decoy(dealer)
        cards += dealer.loose((5, 7, 10)[dealer.level - 1] - len(cards))
        return {"cards": dealer.chance.shuffled(cards)}
