"""Which of the cards that were face up are in the other hand now?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.hints import look_again, too_few
from ginlib.course.exercises.their_turns import TheirTurns, Turn
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import Card, by_rank
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class StillHeld(TheirTurns):
    def prompt(self) -> Phrase:
        return say("Tap each card that is in your opponent's hand now.")

    def form(self) -> Form:
        return Form(by_rank([*self.held, *self.pile]), nothing=say("None of them"))

    def scene(self, hand: Child) -> Child:
        return [self.told(), hand]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping(self.held)]

    def _taken_back(self) -> list[Card]:
        return [turn.upcard for turn in self.turns if turn.took and turn.upcard in self.pile]

    def _fate(self, card: Card) -> Phrase:
        if card in self.held:
            return say("They took {card}, and have not discarded it.", card=card)
        if card in self._taken_back():
            return say("They took {card}, but discarded it later.", card=card)
        if self.passed(card):
            return say("They passed {card}, so it stayed in the pile.", card=card)
        return say("They discarded {card}.", card=card)

    def why_wrong(self, answer: Answer) -> Phrase:
        for card in answer.cards.without(self.held):
            return self._fate(card)
        return too_few(answer.cards, look_again(self.held[0]))

    def hints(self) -> list[Phrase]:
        return [say("Find each card that they took. Then check that they did not discard it.")]

    def working(self, answer: Answer) -> list[Phrase]:
        taken = [*self.held, *self._taken_back()]
        return [self._fate(card) for card in taken] or [say("They have taken no card.")]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance, held, turns = dealer.chance, list[Card](), []
        for _ in range(dealer.level + 2):
            gives_back = held and dealer.level > 1 and chance.one_in(3)
            discard = held.pop(0) if gives_back else cls.idle_cards(dealer, 1)[0]
            turns.append(turn := Turn(dealer.loose(1)[0], chance.one_in(2), discard))
            held += [turn.upcard] * turn.took
        return {"turns": [str(turn) for turn in turns]}
