"""Add up the values of some cards."""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import VALUES, one_left_out, why_not_sum
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.hand import FULL_HAND, as_sum
from ginlib.text.catalogue import Phrase, Series, say

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class AddValues(Question):
    skill = "cards"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", 1, FULL_HAND)

    def prompt(self) -> Phrase:
        if len(self.cards) == 1:
            return say("How many points is this card worth?")
        return say("How many points are these cards worth together?")

    def form(self) -> Form:
        return Form(self.cards, tap="notes", numbers=(say("Points"),))

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(numbers=(belief.points(self.cards),))]

    def is_miscount(self, answer: Answer) -> bool:
        return one_left_out(answer.numbers[0], self.cards)

    def why_wrong(self, answer: Answer) -> Phrase:
        return why_not_sum(answer.numbers[0], self.cards)

    def hints(self) -> list[Phrase]:
        hints = [VALUES]
        if len(self.cards) > 1:
            terms = Series(tuple(card.value for card in self.cards), " + ")
            hints.append(say("Add {terms}.", terms=terms))
        return hints

    def working(self, answer: Answer) -> list[Phrase]:
        return [say("{cards}: {sum}.", cards=self.cards, sum=as_sum(self.cards))]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        cards = [*dealer.bait()]
        cards += dealer.loose((2, 3, 5)[dealer.level - 1] - len(cards))
        return {"cards": dealer.chance.shuffled(cards)}
