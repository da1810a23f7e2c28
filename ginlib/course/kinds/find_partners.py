"""Which cards could be the partners of a pick-up, and which must be?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import look_again, sentences, too_few
from ginlib.course.exercises.pick_up import PickUp, related
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class FindPartners(PickUp):
    def read(self, given: Fields) -> None:
        super().read(given)
        self.sure = given.flag("sure")
        self.among = by_rank(related(self.taken).without([*self.hand, *self.pile]))
        if self.sure:
            self.found = Cards(c for c in self.among if all(c in meld for meld in self.ways))
        else:
            self.found = self.settled("turns", self.among, lambda card, meld: card in meld)

    def prompt(self) -> Phrase:
        if self.sure:
            return say("They took {card}. Tap each card that they must hold.", card=self.taken)
        return say("Tap each card that could be in a meld with their {card}.", card=self.taken)

    def form(self) -> Form:
        return Form(self.among, nothing=say("None of them"))

    def scene(self, hand: Child) -> Child:
        return [super().scene(None), scenes.heading(say("Unseen cards")), hand]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping(self.found)]

    def _why_not(self, card: Card) -> Phrase:
        if self.sure:
            meld = next(meld for meld in self.ways if card not in meld)
            return say("They need not hold {card}: the meld could be {meld}.", card=card, meld=meld)
        verdict = say("{card} is in no open way.", card=card)
        return sentences(verdict, *self.reasons(meld for meld in self.every_way if card in meld))

    def why_wrong(self, answer: Answer) -> Phrase:
        for card in answer.cards.without(self.found):
            return self._why_not(card)
        return too_few(answer.cards, look_again(self.found[0]))

    def working(self, answer: Answer) -> list[Phrase]:
        if not self.sure:
            return self.ways_worked()
        if not self.found:
            return [*self.ways_worked(), say("No unseen card is in every open way.")]
        return [*self.ways_worked(), say("Every open way needs {cards}.", cards=self.found)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return super().deal(dealer) | {"sure": dealer.chance.one_in(2)}
