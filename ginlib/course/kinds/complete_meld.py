"""Which cards would complete a meld, or extend one?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import too_few
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Card, Cards, by_rank
from ginlib.rules.hand import FULL_HAND
from ginlib.rules.melds import is_meld, why_not_meld
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class CompleteMeld(Question):
    skill = "melds"

    def read(self, given: Fields) -> None:
        self.held = given.cards("held", 2, HAND_SIZE)
        self.cards = given.cards("cards", 2, FULL_HAND)
        given.apart("cards", self.cards, self.held)

    def prompt(self) -> Phrase:
        return say(
            "Try each card alone with {held}. Tap every card that makes a meld.", held=self.held
        )

    def form(self) -> Form:
        return Form(self.cards, nothing=say("None would"))

    def scene(self, hand: Child) -> Child:
        held = drawing.groups(drawing.group(say("You hold"), drawing.row(self.held)))
        return [held, scenes.heading(say("Which would fit?")), hand]

    def _with(self, card: Card) -> Cards:
        return by_rank([*self.held, card])

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping(card for card in self.cards if belief.is_meld(self._with(card)))]

    def why_wrong(self, answer: Answer) -> Phrase:
        for card in answer.cards:
            if reason := why_not_meld(self._with(card)):
                return say("{card} alone does not fit. {reason}", card=card, reason=reason.phrase())
        return too_few(answer.cards, say("At least one of them fits {held}.", held=self.held))

    def hints(self) -> list[Phrase]:
        if self.held[0].rank == self.held[1].rank:
            first = say("{held} share a rank, so think of a set.", held=self.held)
        else:
            first = say("For a run, try both ends and any gap, always in the same suit.")
        count = len(self.right_answers[0].cards)
        return [first, say_n("{n} of these cards fits.", "{n} of these cards fit.", count)]

    def working(self, answer: Answer) -> list[Phrase]:
        lines = [explain.meld_verdict(self._with(card)) for card in answer.cards]
        return lines or [say("None of these cards makes a meld with {held}.", held=self.held)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance = dealer.chance
        *held, offered = chance.shuffled(dealer.bait() or dealer.meld())
        cards = [offered]
        if dealer.aimed or chance.one_in(2):
            cards += dealer.loose(1, lambda card: is_meld([*held, card]))
        cards += dealer.loose(dealer.level, lambda card: card.suit == held[0].suit)
        cards += dealer.loose(2 + 2 * dealer.level - len(cards))
        return {"held": by_rank(held), "cards": chance.shuffled(cards)}
