"""Group a hand into melds, for the least deadwood."""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import meld_hints, meld_missed, why_no_meld
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Cards, by_rank, points
from ginlib.rules.hand import FULL_HAND, Arrangement, arrange, deadwood, declare
from ginlib.rules.melds import SMALLEST_MELD
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class Arrange(Question):
    skill = "deadwood"

    def read(self, given: Fields) -> None:
        self.cards = self.hand_to_meld = given.cards("cards", SMALLEST_MELD, FULL_HAND)

    def prompt(self) -> Phrase:
        return say("Group the melds that leave the least deadwood.")

    def form(self) -> Form:
        return Form(self.cards, tap="groups", nothing=say("No meld"))

    def answers(self, belief: Belief) -> list[Answer]:
        best = [arrange(self.cards).melds] if belief is TRUTH else belief.best_melds(self.cards)
        return [Answer.grouping(melds) for melds in best]

    def _left(self, answer: Answer) -> Cards:
        return by_rank(self.cards).without(card for meld in answer.melds for card in meld)

    def accepts(self, answer: Answer, belief: Belief) -> bool:
        """Two melds tapped as one group are still the right cards."""
        melded = all(belief.deadwood(group) == 0 for group in answer.melds)
        return melded and belief.points(self._left(answer)) == belief.deadwood(self.cards)

    def points_to(self, answer: Answer, belief: Belief) -> bool:
        """The same total is not enough: it must leave the same cards."""
        lefts = map(self._left, self.answers(belief))
        return self.accepts(answer, belief) and self._left(answer) in lefts

    def why_wrong(self, answer: Answer) -> Phrase:
        for group in answer.melds:
            if deadwood(group):
                if len(group) < SMALLEST_MELD:
                    return why_no_meld(group)
                reason = explain.meld_verdict(group)
                return say("{cards} is not a meld. {reason}", cards=group, reason=reason)
        if not answer.melds:
            return meld_missed(self.cards)
        left = self._left(answer)
        return say(
            "Those are melds, but they leave {cards}: deadwood {left}. This hand can do better.",
            cards=left,
            left=points(left),
        )

    def hints(self) -> list[Phrase]:
        hints = meld_hints(self.cards)
        hints.insert(1, say("The least deadwood is {left}.", left=deadwood(self.cards)))
        return hints

    def _laid(self, answer: Answer) -> Arrangement:
        melds = [meld for group in answer.melds for meld in arrange(group).melds]
        return declare(self.cards, melds)

    def solved_scene(self, answer: Answer) -> Child:
        return scenes.counted(self._laid(answer))

    def working(self, answer: Answer) -> list[Phrase]:
        return [explain.deadwood_sum(self._laid(answer))]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return {"cards": dealer.hand(7 if dealer.level == 1 else HAND_SIZE)}
