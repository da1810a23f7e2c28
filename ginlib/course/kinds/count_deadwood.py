"""What is the least deadwood of a hand?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import (
    VALUES,
    meld_hints,
    off_by,
    one_left_out,
    sentences,
    why_not_sum,
)
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Cards, points
from ginlib.rules.hand import FULL_HAND, arrange, arrangements
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_ANY_LEFT = say("Only cards outside the melds count. Are there any?")


class CountDeadwood(Question):
    skill = "deadwood"

    def read(self, given: Fields) -> None:
        self.cards = self.hand_to_meld = given.cards("cards", 1, FULL_HAND)
        self.grouped = given.flag("grouped")
        self.laid = arrange(self.cards)

    def prompt(self) -> Phrase:
        if self.grouped:
            return say("How much is the deadwood?")
        return say("What is the least deadwood of these cards?")

    def form(self) -> Form:
        return Form(Cards() if self.grouped else self.cards, "notes", numbers=(say("Deadwood"),))

    def scene(self, hand: Child) -> Child:
        return scenes.uncounted(self.laid) if self.grouped else hand

    def solved_scene(self, answer: Answer) -> Child:
        return scenes.counted(self.laid)

    def answers(self, belief: Belief) -> list[Answer]:
        left = belief.points(self.laid.unmatched) if self.grouped else belief.deadwood(self.cards)
        return [Answer(numbers=(left,))]

    def is_miscount(self, answer: Answer) -> bool:
        typed = answer.numbers[0]
        return typed == points(self.cards) or one_left_out(typed, self.laid.unmatched)

    def why_wrong(self, answer: Answer) -> Phrase:
        typed, left = answer.numbers[0], self.laid.unmatched
        if self.laid.melds and typed == points(self.cards):
            return say(
                "{typed} is all the cards. Those in a meld, such as {meld}, cost nothing.",
                typed=typed,
                meld=self.laid.melds[0],
            )
        if self.grouped and left:
            return why_not_sum(typed, left)
        for laid in arrangements(self.cards):
            if laid.melds and laid.deadwood == typed:
                return say(
                    "Melding {melds} does leave {typed}, but this hand can do better.",
                    melds=Series(laid.melds),
                    typed=typed,
                )
        if not left:
            advice = sentences(
                say("Start from the meld {meld}.", meld=self.laid.melds[0]), _ANY_LEFT
            )
        elif not self.laid.melds:
            advice = say("These cards hold no meld, so add up all of them: {cards}.", cards=left)
        else:  # true whether the melds were wrong, or only the sum
            advice = say_n(
                "The best melds leave {n} card over. Start from the meld {meld}.",
                "The best melds leave {n} cards over. Start from the meld {meld}.",
                len(left),
                meld=self.laid.melds[0],
            )
        return sentences(off_by(typed, self.laid.deadwood), advice)

    def hints(self) -> list[Phrase]:
        hints, left = [] if self.grouped else meld_hints(self.cards), self.laid.unmatched
        if not left:
            return [*hints, _ANY_LEFT]
        if len(left) == 1:
            return [*(hints or [VALUES]), say("Only {card} counts.", card=left)]
        return [*(hints or [VALUES]), say("Add up {cards}.", cards=left)]

    def working(self, answer: Answer) -> list[Phrase]:
        return [explain.deadwood_sum(self.laid)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return {"cards": dealer.hand(7 if dealer.level == 1 else HAND_SIZE)}
