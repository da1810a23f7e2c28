"""Score a showdown from the two hands."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.positions import AfterKnock, Scoring
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import Cards
from ginlib.rules.hand import arrange
from ginlib.rules.showdown import Outcome, headline
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class ScoreShowdown(AfterKnock, Scoring):
    def read(self, given: Fields) -> None:
        super().read(given)
        self.grouped = given.flag("grouped")

    def form(self) -> Form:
        return replace(
            super().form(), cards=Cards() if self.grouped else self.defender, tap="notes"
        )

    def scene(self, hand: Child) -> Child:
        if not self.grouped:
            return super().scene(hand)
        laid = scenes.uncounted(arrange(self.defender), rest=say("The rest"))
        return super().scene(scenes.fanned(laid))

    def solved_scene(self, answer: Answer) -> Child:
        return [
            scenes.heading(say("Knocker")),
            scenes.counted(self.knocker),
            scenes.heading(say("Defender")),
            scenes.fanned(drawing.groups(self.result.defender_groups())),
        ]

    def totals(self, belief: Belief) -> tuple[Outcome, int, int]:
        knocker = belief.knocker_deadwood(self.knocker, self.defender)
        defender = belief.defend(self.defender, self.knocker, self.rules)[0]
        if not self.knocker.unmatched:
            return self.result.outcome, knocker, defender
        ending = belief.ending(knocker, defender, self.rules)
        return Outcome.KNOCK if ending is Outcome.GIN else ending, knocker, defender

    def why_wrong(self, answer: Answer) -> Phrase:
        left = self.knocker.unmatched
        if self.tied:
            both = say(
                "The knocker is left with {cards}, and the defender with {others}.",
                cards=left,
                others=self.result.defender.unmatched,
            )
            return sentences(both, *self.rule_hints())
        if answer.choice != self.right_answers[0].choice:
            if not left:
                return say(
                    "All the knocker's cards are in melds: {melds}. That cannot be beaten.",
                    melds=Series(self.knocker.melds),
                )
            return say(
                "The knocker is left with {cards}. What is the defender's least deadwood?",
                cards=left,
            )
        typed, kept = answer.numbers[0], self.result.defender.unmatched
        knocker, defender = self.result.knocker_deadwood, self.result.defender_deadwood
        counted_right = typed in (defender, defender + knocker, abs(defender - knocker))
        if self.result.outcome is Outcome.BIG_GIN:
            counted_right |= typed == defender + self.rules.gin_bonus
        if not kept:
            nothing = say(
                "None of the defender's cards is left over: {cards}.", cards=self.defender
            )
            return self.why_not_points(typed, nothing, *self.rule_hints())
        if counted_right:
            counted = say("The defender is left with {cards}.", cards=kept)
            return self.why_not_points(typed, counted, *self.rule_hints())
        return self.why_not_points(
            typed, say("The defender is left with {cards}. Count again from there.", cards=kept)
        )

    def hints(self) -> list[Phrase]:
        result = self.result
        if result.layoffs:
            first = [
                say(
                    "The defender melds, and lays off if that is allowed. Only then do both count."
                ),
                say("The defender lays off {cards}.", cards=result.layoffs),
            ]
        else:
            first = [say("Set each player's melds aside, and add up what is left.")]
        totals = say(
            "The knocker has deadwood {knocker}, and the defender {defender}.",
            knocker=result.knocker_deadwood,
            defender=result.defender_deadwood,
        )
        return [*first, totals, *self.rule_hints()]

    def _tempting(self) -> bool:
        """Whether layoffs are worth a word."""
        loose = arrange(self.defender).unmatched
        return bool(self.result.layoffs) or any(card in loose for card in self.fitting())

    def working(self, answer: Answer) -> list[Phrase]:
        result = self.result
        layoffs = explain.layoff_lines(result) if self._tempting() else []
        return [headline(result.outcome, result.points), *layoffs, *explain.arithmetic(result)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return {**cls.deal_hands(dealer), "grouped": dealer.level == 1}
