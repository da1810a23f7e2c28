"""Is there a card that may not be discarded in this turn?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.positions import MidTurn
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.hand import FULL_HAND
from ginlib.text.catalogue import Phrase, say

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class MayDiscard(MidTurn):
    skill = "turn"

    def read(self, given: Fields) -> None:
        self.read_hand(given)
        if not (self.taken or self.drawn):
            raise BadField("taken", say("Say which card was taken, or which was drawn."))

    def prompt(self) -> Phrase:
        return say("Is there a card that you are not allowed to discard now? If so, tap it.")

    def form(self) -> Form:
        return Form(self.cards, nothing=say("There is none"))

    def answers(self, belief: Belief) -> list[Answer]:
        barred = belief.barred(self.taken, self.rules)
        return [Answer.tapping([barred] if barred else [])]

    def why_wrong(self, answer: Answer) -> Phrase:
        if not self.barred and (self.taken or self.drawn) in answer.cards:
            return self.working(answer)[0]
        if free := [card for card in answer.cards if card is not self.barred]:
            return say("No rule stops you from discarding {cards}.", cards=free)
        return say("One card has to stay. Where did {card} come from?", card=self.barred)

    def hints(self) -> list[Phrase]:
        return [
            say("The question is what is allowed, not what is a good move."),
            say(
                "Did {card} come from the stock, or the discard pile?",
                card=self.taken or self.drawn,
            ),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        if self.barred:
            return [explain.just_taken(self.barred)]
        if self.taken:
            return [say("These rules let you put {card} straight back.", card=self.taken)]
        return [say("{card} came from the stock, so you may discard it at once.", card=self.drawn)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        cards = dealer.hand(FULL_HAND)
        source = "taken" if dealer.aimed or dealer.chance.one_in(4) else "drawn"
        return {"cards": cards, source: dealer.chance.pick(cards)}
