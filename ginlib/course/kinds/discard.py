"""Which discard leaves the least deadwood?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import meld_hints
from ginlib.course.exercises.positions import MidTurn
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.hand import FULL_HAND, arrange, best_discards, deadwood
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class Discard(MidTurn):
    skill = "turn"

    def read(self, given: Fields) -> None:
        self.read_hand(given)

    def prompt(self) -> Phrase:
        return say("Which discard leaves the least deadwood?")

    def form(self) -> Form:
        return Form(self.cards, tap="one")

    def answers(self, belief: Belief) -> list[Answer]:
        leaves = belief.discards(self.cards, belief.barred(self.taken, self.rules))
        least = min(leaves.values())
        return [Answer.tapping([card]) for card, left in leaves.items() if left == least]

    def points_to(self, answer: Answer, belief: Belief) -> bool:
        if self.barred in answer.cards:
            return belief.barred(self.taken, self.rules) is None
        return self.prefers(answer, belief)

    def why_wrong(self, answer: Answer) -> Phrase:
        (card,) = answer.cards
        if card is self.barred:
            return explain.just_taken(card)
        left = deadwood(self.cards.without([card]))
        if left > deadwood(self.cards):
            return say("Discarding {card} breaks a meld, and leaves {left}.", card=card, left=left)
        return say(
            "Discarding {card} leaves {left}. Another card leaves less.", card=card, left=left
        )

    def hints(self) -> list[Phrase]:
        kept = self.cards.without(self.right_answers[0].cards)
        first = say("Find the melds first. Which of the other cards is worth the most?")
        if all(card is self.barred for card in arrange(self.cards).unmatched):
            first = say("Find the melds first. Which of them can give one card away?")
        return [
            first,
            *meld_hints(kept)[-1:],
            say("The best discard leaves {left}.", left=deadwood(kept)),
        ]

    def solved_scene(self, answer: Answer) -> Child:
        thrown = scenes.single(say_as("card", "Discard"), answer.cards[0])
        return scenes.counted(arrange(self.cards.without(answer.cards)), thrown)

    def working(self, answer: Answer) -> list[Phrase]:
        return [explain.discard_advice(self.cards, self.barred)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        if dealer.level == 1:  # few loose cards to compare
            bait = dealer.bait()
            loose = dealer.loose(4 - len(bait))
            cards = dealer.laid_out([*bait, *loose, *dealer.melded(7)])
        else:
            cards = dealer.hand(FULL_HAND)
        if dealer.trap.takes_best_discard:
            return {"cards": cards, "taken": best_discards(cards)[0]}
        return {"cards": cards, dealer.chance.pick(["taken", "drawn"]): dealer.chance.pick(cards)}
