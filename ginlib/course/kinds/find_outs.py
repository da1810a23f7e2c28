"""Which of these cards are outs?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import look_again, too_few
from ginlib.course.exercises.outs import OutsQuestion
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.play.counting import after_drawing, meld_outs
from ginlib.rules.bits import cards_in, kin, mask_of
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.rules.hand import arrange
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

MOST_OFFERED = 12


class FindOuts(OutsQuestion):
    def read(self, given: Fields) -> None:
        super().read(given)
        self.among = given.cards("among", 2, MOST_OFFERED)
        given.apart("among", self.among, self.known.hand)

    def prompt(self) -> Phrase:
        if self.goal == "meld":
            return say("Tap each out: a card you could still draw that makes or extends a meld.")
        if self.goal == "gin":
            return say("Tap each card that you could still draw, and that would give you gin.")
        return say("Tap each card that you could still draw, and that would let you knock.")

    def form(self) -> Form:
        return Form(self.among, nothing=say("None of them"))

    def scene(self, hand: Child) -> Child:
        asked = scenes.heading(say("Which are outs?"))
        return [self.known.elsewhere(), self.hand_shown(), asked, hand]

    def answers(self, belief: Belief) -> list[Answer]:
        live = belief.drawable(self.among, self.known.unseen)
        return [Answer.tapping(card for card in live if self._helps(card, belief))]

    def _helps(self, card: Card, belief: Belief) -> bool:
        if belief is TRUTH or self.goal != "meld":
            return card in self.helpful
        return any(card in meld for meld in belief.melds_in(by_rank([*self.known.hand, card])))

    def why_wrong(self, answer: Answer) -> Phrase:
        for card in answer.cards.without(self.outs):
            return self.why_no_out(card)
        return too_few(answer.cards, look_again(self.right_answers[0].cards[0]))

    def hints(self) -> list[Phrase]:
        count = len(self.right_answers[0].cards)
        so_many = say_n("{n} of these cards is an out.", "{n} of these cards are outs.", count)
        return [self.first_hint(), so_many]

    def working(self, answer: Answer) -> list[Phrase]:
        lines = [self._use_of(card) for card in answer.cards]
        lines += [self.why_no_out(card) for card in self.dead if card in self.among]
        return lines or [say("None of these cards is an out.")]

    def _use_of(self, card: Card) -> Phrase:
        if self.goal != "meld":
            left = after_drawing(self.known.hand, card)
            return say("{card} leaves deadwood of {left} after the discard.", card=card, left=left)
        melds = arrange([*self.known.hand, card]).melds
        meld = next(meld for meld in melds if card in meld)
        return say("{card} makes {meld}.", card=card, meld=meld)

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        fields = super().deal(dealer)
        hand, pile, chance = fields["cards"], fields["pile"], dealer.chance
        assert isinstance(hand, Cards) and isinstance(pile, Cards)
        helpful = meld_outs(hand)
        same_rank, near, _ = kin(mask_of(hand))
        decoys = cards_in(same_rank | near).without([*hand, *helpful])
        among = [card for card in helpful if card in pile]
        among += chance.shuffled(helpful.without(pile))[: 2 + dealer.level]
        among += chance.shuffled(decoys)[: max(6 + 2 * (dealer.level > 1) - len(among), 2)]
        return fields | {"among": by_rank(among)}
