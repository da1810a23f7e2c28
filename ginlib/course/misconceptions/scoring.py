"""Mistakes in scoring a deal or a game."""

from collections.abc import Sequence

from ginlib.course.dealing.dealer import Dealer
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.positions import Scoring
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.cards import Cards
from ginlib.rules.presets import MODERN, PAGAT
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome, bonus
from ginlib.text.catalogue import say


class TieToKnocker(Misconception):
    """Sees no undercut in equal deadwood. Under rules that see none either, it is right."""

    slug, page = "tie-to-knocker", "layoffs"
    title = say("A tie given to the knocker")
    explanation = say("The knocker must have less deadwood to win. A tie is an undercut.")
    example = Example.score("knocker", 0, knocker_deadwood=7, defender_deadwood=7)
    kinds = ("score-showdown", "score-totals")
    needs_undercut = needs_tie = True

    def ending(self, knocker: int, defender: int, rules: Rules) -> Outcome:
        tie = knocker == defender > 0
        return Outcome.KNOCK if tie else super().ending(knocker, defender, rules)

    def is_reversed_in(self, question: Question) -> bool:
        return isinstance(question, Scoring) and question.tied


class _AboutBonus(Misconception):
    needs_undercut = True

    def deals_gin(self, dealer: Dealer) -> bool:
        return dealer.chance.one_in(2)


class BonusForgotten(_AboutBonus):
    """Scores only the difference."""

    slug, page = "bonus-forgotten", "knock-or-gin"
    title = say("The bonus forgotten")
    explanation = say(
        "Gin and an undercut each earn a bonus, on top of the difference in deadwood."
    )
    example = Example.score("defender", 2, knocker_deadwood=7, defender_deadwood=5)
    kinds = ("score-totals",)

    def bonus(self, ending: Outcome, rules: Rules) -> int:
        return 0


class OtherBonus(_AboutBonus):
    """Takes the bonuses from most apps, or from the rules that it learned first."""

    slug, page = "other-bonus", "variants"
    title = say("Another rule set's bonus")
    explanation = say(
        "Bonuses differ from one rule set to the next. Check which one is being played."
    )
    example = Example.score("defender", 27, knocker_deadwood=7, defender_deadwood=5)
    kinds = ("score-totals",)

    def forms(self, question: Question) -> Sequence[Belief]:
        return _BonusesOf(MODERN), _BonusesOf(PAGAT)


class _BonusesOf(Belief):
    def __init__(self, other: Rules) -> None:
        self.other = other

    def bonus(self, ending: Outcome, rules: Rules) -> int:
        if ending is Outcome.BIG_GIN and self.other.big_gin_bonus is None:
            ending = Outcome.GIN
        return bonus(ending, self.other)


class GinForBigGin(Misconception):
    """Scores big gin as an ordinary gin."""

    slug, page, anchor = "gin-for-big-gin", "variants", "big-gin"
    title = say("Gin's bonus for big gin")
    explanation = say("When all 11 cards meld, it is big gin, which has a bonus of its own.")
    example = Example.score(
        "knocker",
        45,
        knocker="2H 3H 4H 5H 9S 9C 9D TS JS QS KS",
        defender="6C 7C 8C 4S 4C 4D AD 7D JH 2S",
        rules="modern",
    )
    kinds = ("score-showdown",)

    def is_plain(self, answer: Answer) -> bool:
        return True

    def bonus(self, ending: Outcome, rules: Rules) -> int:
        return bonus(Outcome.GIN if ending is Outcome.BIG_GIN else ending, rules)

    def knocker(self, dealer: Dealer) -> Cards:
        return Cards([*dealer.melded(8), *dealer.meld(3)])

    def drill_rules(self, chosen: Rules) -> Rules:
        return MODERN if chosen.big_gin_bonus in (None, chosen.gin_bonus) else chosen


class BoxesToTarget(Misconception):
    """Adds the boxes while the game is still going on."""

    slug, page = "boxes-to-target", "scoring"
    title = say("Boxes counted towards the target")
    explanation = say("Only the deals' own points end a game. Boxes are added once it is over.")
    example = Example.choice("score-game", "A", deals=["A 40", "A 30"], ask="over")
    kinds = ("score-game",)

    def towards_target(self, points: int, boxes: int, rules: Rules) -> int:
        return points + boxes * rules.box_bonus
