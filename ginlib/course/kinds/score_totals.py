"""Score a showdown from the two deadwood totals."""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.positions import Scoring, read_totals
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules import explain
from ginlib.rules.showdown import Outcome, headline
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class ScoreTotals(Scoring):
    def read(self, given: Fields) -> None:
        self.knocker, self.defender = read_totals(given, self.limit)

    def scene(self, hand: Child) -> Child:
        totals = scenes.totals(self.knocker, self.defender)
        if self.knocker or self.rules.big_gin_bonus is None:
            return totals
        # The totals alone do not tell gin from big gin.
        return [scenes.caption(say("The knocker ended the turn with a discard.")), totals]

    def totals(self, belief: Belief) -> tuple[Outcome, int, int]:
        return belief.ending(self.knocker, self.defender, self.rules), self.knocker, self.defender

    def why_wrong(self, answer: Answer) -> Phrase:
        if self.tied:
            return self.rule_hints()[0]
        if answer.choice == self.right_answers[0].choice:
            return self.why_not_points(answer.numbers[0])
        if answer.choice == "nobody":
            return say("Somebody scores here. Only a tie after an ordinary knock scores nothing.")
        return say(
            "The knocker scores with gin, or with less deadwood than the defender. "
            "Here it is {knocker} against {defender}.",
            knocker=self.knocker,
            defender=self.defender,
        )

    def hints(self) -> list[Phrase]:
        first = say("Does the knocker have gin? If not, does the knocker have less deadwood?")
        return [first, *self.rule_hints()]

    def working(self, answer: Answer) -> list[Phrase]:
        ending, knocker, defender = self.totals(TRUTH)
        lines = explain.score_lines(ending, knocker, defender, self.rules, self.first_upcard)
        return [headline(ending, answer.numbers[0]), *lines]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance = dealer.chance
        knocker = 0 if chance.one_in(4) else chance.between(min(1, dealer.limit), dealer.limit)
        if dealer.trap.needs_tie:
            defender = knocker
        elif knocker and (dealer.aimed or chance.one_in(4)):
            defender = chance.between(0, knocker)
        else:
            defender = knocker + chance.between(1, 15 * dealer.level)
        return {"knocker_deadwood": knocker, "defender_deadwood": defender}
