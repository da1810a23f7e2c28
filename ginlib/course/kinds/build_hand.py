"""Choose cards so that the hand has a given deadwood, or may knock."""

from itertools import combinations, islice
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import meld_hints, only_gin
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Cards, by_rank
from ginlib.rules.hand import arrange
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

MOST_CARDS = 14  # two rows on a phone, and few enough hands to try them all


class BuildHand(Question):
    skill = "knock"
    rule_fields = scenes.KNOCK_FIELDS[:3]
    needs_upcard = True

    def read(self, given: Fields) -> None:
        self.size = given.number("size", 1, HAND_SIZE) if given.has("size") else HAND_SIZE
        given.shown["size"] = self.size
        self.cards = given.cards("cards", self.size + 1, MOST_CARDS)
        self.goal = given.word("goal", ["knock", "gin"]) if given.has("goal") else None
        if bool(self.goal) == given.has("deadwood"):
            raise BadField("goal", say("Give either a goal or a deadwood."))
        if self.goal and self.size != HAND_SIZE:
            raise BadField("size", say("A knock needs a whole hand. Leave the size out."))
        self.exactly = 0 if self.goal else given.number("deadwood", 0, 98)
        if not self.right_answers:
            raise BadField("cards", say("No choice of these cards makes such a hand. Change some."))

    def prompt(self) -> Phrase:
        if self.goal == "knock":
            return say("Tap ten cards that you could knock with.")
        if self.goal == "gin":
            return say("Tap ten cards that make gin.")
        return say_n(
            "Tap {n} card whose deadwood is exactly {left}.",
            "Tap {n} cards whose least deadwood is exactly {left}.",
            self.size,
            left=self.exactly,
        )

    def form(self) -> Form:
        return Form(self.cards, wanted=self.size)

    def accepts(self, answer: Answer, belief: Belief) -> bool:
        return len(answer.cards) == self.size and self._meets(answer.cards, belief)

    def _meets(self, hand: Cards, belief: Belief) -> bool:
        left = belief.deadwood(hand)
        return belief.may_knock(left, self.limit) if self.goal == "knock" else left == self.exactly

    def answers(self, belief: Belief) -> list[Answer]:
        hands = map(Cards, combinations(by_rank(self.cards), self.size))
        return [Answer(hand) for hand in islice((h for h in hands if self._meets(h, belief)), 1)]

    def why_wrong(self, answer: Answer) -> Phrase:
        if len(answer.cards) != self.size:
            return say_n(
                "{cards}: that is {n} card, and the hand needs {size}.",
                "{cards}: that is {n} cards, and the hand needs {size}.",
                len(answer.cards),
                cards=answer.cards,
                size=self.size,
            )
        laid = arrange(answer.cards)
        if not laid.unmatched:
            return say("Every card is in a meld: {melds}. That leaves 0.", melds=Series(laid.melds))
        if self.goal == "knock" and not self.limit:
            return only_gin(laid.unmatched)
        return explain.deadwood_sum(laid)

    def hints(self) -> list[Phrase]:
        hand = self.right_answers[0].cards
        return [
            say("Choose the melds first, then the cards to leave over."),
            *meld_hints(hand)[-1:],
            say("One way leaves out {card}.", card=self.cards.without(hand)[0]),
        ]

    def solved_scene(self, answer: Answer) -> Child:
        return scenes.counted(arrange(answer.cards))

    def working(self, answer: Answer) -> list[Phrase]:
        laid = arrange(answer.cards)
        if self.goal:
            return [explain.knock_verdict(laid.deadwood, self.limit)]
        return [explain.deadwood_sum(laid)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        total = dealer.chance.between(0, dealer.limit)
        hand = dealer.hand_leaving(total)
        cards = dealer.laid_out(hand + dealer.loose(1 + dealer.level))
        if dealer.level == 3 and total:
            return {"cards": cards, "deadwood": total}
        return {"cards": cards, "goal": "knock" if total else "gin"}
