"""Layoffs that are missed, and layoffs that are not allowed."""

from collections.abc import Sequence
from itertools import combinations

from ginlib.course.dealing.dealer import Dealer
from ginlib.course.exercises.answers import Answer
from ginlib.course.misconceptions.beliefs import true_layoffs, with_layoffs
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.bits import mask_of
from ginlib.rules.cards import Card, Cards, points
from ginlib.rules.hand import Arrangement, arrange, openings
from ginlib.rules.melds import is_meld
from ginlib.rules.notation import parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import say

_KNOCKER = "2H 3H 4H 5H KC KD KS AC AD 2S"  # deadwood 4
_DEFENDER = "6H 7H 9C 9D 9S QC QD QS JC 3D"  # 13, once 6H and 7H are laid off


class LayoffMissed(Misconception):
    """Lays nothing off."""

    slug, page = "layoff-missed", "layoffs"
    title = say("A layoff missed")
    explanation = say("Before counting, the defender may add cards to the knocker's melds.")
    example = Example.score("knocker", 22, knocker=_KNOCKER, defender=_DEFENDER)
    kinds = ("lay-off", "score-showdown")
    needs_layoff = True

    def is_plain(self, answer: Answer) -> bool:
        return True

    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return False

    def deals_chain(self, dealer: Dealer) -> bool:
        return False


class ChainMissed(Misconception):
    """Lays off only what fits the melds as the knocker laid them."""

    slug, page = "chain-missed", "layoffs"
    title = say("A chained layoff missed")
    explanation = say("A layoff makes a run longer, so the next card of that suit then fits too.")
    example = Example.score("knocker", 16, knocker=_KNOCKER, defender=_DEFENDER)
    kinds = ("lay-off",)

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        direct = mask_of(openings(knocker.melds))
        return [way for way in super().layoffs(hand, knocker) if not way & ~direct]

    def deals_chain(self, dealer: Dealer) -> bool:
        return True


class LayoffOnGin(Misconception):
    """Lays off after gin as after any knock."""

    slug, page = "layoff-on-gin", "layoffs"
    title = say("A layoff after gin")
    explanation = say("Gin closes the knocker's melds: nothing may be laid off on them.")
    example = Example.score(
        "knocker", 33, knocker="2H 3H 4H 5H KC KD KS AC AD AS", defender=_DEFENDER
    )
    kinds = ("lay-off", "score-showdown")
    needs_layoff = True

    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return True

    def deals_gin(self, dealer: Dealer) -> bool:
        return True


class LayoffOnDeadwood(Misconception):
    """Completes a meld with two of the knocker's unmatched cards."""

    slug, page = "layoff-on-deadwood", "layoffs"
    title = say("A layoff on deadwood")
    explanation = say("Cards are laid off on melds only, never on the knocker's deadwood.")
    example = Example(
        "lay-off",
        {"knocker": _KNOCKER, "defender": "AS 8H 9C 9D 9S QC QD QS JC 3D"},
        Answer.tapping(parse_cards("AS")),
    )
    kinds = ("lay-off",)

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        pairs = list(combinations(knocker.unmatched, 2))
        extra = [card for card in hand if any(is_meld([*pair, card]) for pair in pairs)]
        return with_layoffs(super().layoffs(hand, knocker), extra)

    def knock_bait(self, dealer: Dealer) -> tuple[list[Card], list[Card]]:
        *pair, third = dealer.of_rank(dealer.chance.between(1, max(1, dealer.limit // 2)), 3)
        return pair, [third]


class KnockerLaysOff(Misconception):
    """Lets the knocker add deadwood to the defender's melds."""

    slug, page = "knocker-lays-off", "layoffs"
    title = say("The knocker lays off")
    explanation = say("Only the defender lays off. The knocker's deadwood is fixed at the knock.")
    example = Example.score(
        "knocker",
        5,
        knocker="2H 3H 4H 5H KC KD KS AC 3D 2S",
        defender="2C 3C 4C 9C 9D 9S 8H 8S 8C TD",
    )
    kinds = ("score-showdown",)

    def knocker_deadwood(self, knocker: Arrangement, defender: Cards) -> int:
        ways = true_layoffs(knocker.unmatched, arrange(defender).melds)
        return min(points(c for c in knocker.unmatched if not c.bit & way) for way in ways)

    def knock_bait(self, dealer: Dealer) -> tuple[list[Card], list[Card]]:
        fourth, *three = dealer.of_rank(dealer.chance.between(1, max(1, dealer.limit - 1)), 4)
        return [fourth], three
