"""Which of the defender's cards should be laid off?"""

from dataclasses import replace
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.positions import AfterKnock
from ginlib.course.misconceptions.beliefs import TRUTH, Belief, true_layoffs
from ginlib.rules import explain
from ginlib.rules.bits import cards_in, mask_of
from ginlib.rules.cards import Card
from ginlib.rules.hand import arrange
from ginlib.rules.melds import is_run
from ginlib.rules.showdown import Showdown, ways_to_lay_off
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_NEAR = 3  # ranks; a card further from a run was not meant for it


class LayOff(AfterKnock):
    skill = "layoffs"
    rule_fields = ("layoffs_after_gin",)

    def prompt(self) -> Phrase:
        return say("You defend. Tap the cards to lay off, for the least deadwood.")

    def form(self) -> Form:
        return Form(self.defender, nothing=say("No layoffs"))

    def answers(self, belief: Belief) -> list[Answer]:
        return [
            Answer(cards) for cards in belief.defend(self.defender, self.knocker, self.rules)[1]
        ]

    def _allowed(self) -> bool:
        return TRUTH.may_lay_off(self.knocker, self.rules)

    def points_to(self, answer: Answer, belief: Belief) -> bool:
        ways = true_layoffs(self.defender, self.knocker.melds) if self._allowed() else (0,)
        legal = mask_of(answer.cards) in ways
        return self.prefers(answer, belief) if legal else self.accepts(answer, belief)

    def why_wrong(self, answer: Answer) -> Phrase:
        if not self._allowed():
            return say("{cards} must stay: the knocker has no deadwood at all.", cards=answer.cards)
        most = max(true_layoffs(answer.cards, self.knocker.melds), key=int.bit_count)
        if stray := answer.cards.without(cards_in(most)):
            return self._why_stray(stray[0])
        kept = arrange(self.defender.without(answer.cards))
        if not answer.cards:
            return say(
                "That leaves {cards}: deadwood {left}. You can do better.",
                cards=kept.unmatched,
                left=kept.deadwood,
            )
        return say(
            "You may lay off {cards}, but that leaves deadwood {left}. You can do better.",
            cards=answer.cards,
            left=kept.deadwood,
        )

    def _why_stray(self, card: Card) -> Phrase:
        for meld in self.knocker.melds:
            near = meld[0].rank - _NEAR <= card.rank <= meld[-1].rank + _NEAR
            if is_run(meld) and meld[0].suit == card.suit and near:
                return say("{card} does not reach the run {meld}.", card=card, meld=meld)
        return say("{card} fits none of the knocker's melds.", card=card)

    def hints(self) -> list[Phrase]:
        if not self._allowed():
            return [
                say("How much deadwood does the knocker have?"),
                say("What is not allowed after gin?"),
            ]
        hints = [
            say("Try both ends of each of the knocker's runs, and the fourth card of each set.")
        ]
        layoffs = self.result.layoffs
        if layoffs.without(self.fitting()):
            hints.append(say("Once a run has grown, another card may fit it."))
        if layoffs.without(arrange(self.defender).unmatched):
            hints.append(say("Try taking a card out of one of your own melds."))
        return [*hints, say("You can get down to {left}.", left=self.result.defender_deadwood)]

    def _played(self, answer: Answer) -> Showdown:
        way = max(ways_to_lay_off(answer.cards, self.knocker.melds), key=len)
        kept = arrange(self.defender.without(answer.cards))
        return replace(self.result, defender=kept, laid_off=way)

    def solved_scene(self, answer: Answer) -> Child:
        return self.scene(scenes.fanned(drawing.groups(self._played(answer).defender_groups())))

    def working(self, answer: Answer) -> list[Phrase]:
        played = self._played(answer)
        left = say("The defender is left with deadwood {left}.", left=played.defender_deadwood)
        return [*explain.layoff_lines(played), left]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return cls.deal_hands(dealer)
