"""The rules as one learner takes them to be.

`Belief` reckons a hand step by step, as a person does, so that a misconception can get one step
wrong and the rest right. `TRUTH` asks the rules library, and alone decides what is right.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ginlib.rules.bits import cards_in, mask_of
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import Arrangement, deadwood, discards
from ginlib.rules.melds import is_meld, melds_in
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome, bonus, may_lay_off, outcome, score, ways_to_lay_off


class Layout(NamedTuple):
    melds: tuple[Cards, ...]
    melded: int  # a mask


@lru_cache(256)
def true_melds(hand: Cards) -> tuple[Cards, ...]:
    return tuple(melds_in(hand))


@lru_cache(256)
def packings(melds: tuple[Cards, ...]) -> tuple[Layout, ...]:
    """Every choice of these melds in which no two share a card."""
    found = [Layout((), 0)]
    for meld in melds:
        mask = mask_of(meld)
        found += [Layout((*laid, meld), used | mask) for laid, used in found if not used & mask]
    return tuple(found)


@lru_cache(64)
def true_layoffs(hand: Cards, melds: tuple[Cards, ...]) -> tuple[int, ...]:
    return tuple(mask_of(off.card for off in way) for way in ways_to_lay_off(hand, melds))


def with_layoffs(ways: Sequence[int], extra: Iterable[Card]) -> list[int]:
    """These choices of layoffs, and each again with the extra cards."""
    mask = mask_of(extra)
    return list(dict.fromkeys([*ways, *(way | mask for way in ways)]))


class Belief:
    def value(self, card: Card) -> int:
        return card.value

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value, cards))

    def false_melds(self, hand: Cards) -> Iterable[Cards]:
        """What it takes for melds, though they are none."""
        return ()

    def melds_in(self, hand: Cards) -> tuple[Cards, ...]:
        return (*true_melds(hand), *self.false_melds(hand))

    def is_meld(self, cards: Cards) -> bool:
        return is_meld(cards) or any(len(meld) == len(cards) for meld in self.false_melds(cards))

    def layouts(self, hand: Cards) -> Sequence[Layout]:
        """Each way of melding the hand that it would think of."""
        return packings(self.melds_in(hand))

    def _costs(self, hand: Cards) -> Iterator[tuple[Layout, int]]:
        worth = [(card.bit, self.value(card)) for card in hand]
        for layout in self.layouts(hand):
            yield layout, sum([value for bit, value in worth if not bit & layout.melded])

    def deadwood(self, hand: Cards) -> int:
        return min(cost for _, cost in self._costs(hand))

    def best_melds(self, hand: Cards) -> list[tuple[Cards, ...]]:
        costs = list(self._costs(hand))
        least = min(cost for _, cost in costs)
        return [layout.melds for layout, cost in costs if cost == least]

    def barred(self, taken: Card | None, rules: Rules) -> Card | None:
        """The card that may not be discarded."""
        return None if rules.return_upcard else taken

    def discards(self, hand: Cards, barred: Card | None) -> dict[Card, int]:
        """The discards that it would think of, with the deadwood that each leaves."""
        leaves: dict[Card, int] = {}
        worth = [(card, self.value(card)) for card in hand if card is not barred]
        for layout, cost in self._costs(hand):
            for card, value in worth:
                if not card.bit & layout.melded:
                    leaves[card] = min(leaves.get(card, cost), cost - value)
        return leaves or TRUTH.discards(hand, barred)  # all melded: one must break a meld

    def after_discard(self, hand: Cards, barred: Card | None) -> int:
        """The deadwood that it would knock on, holding 11 cards."""
        return min(self.discards(hand, barred).values())

    def may_knock(self, left: int, limit: int) -> bool:
        return left <= limit

    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return may_lay_off(knocker.deadwood, rules)

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        """Each choice of cards that could be laid off, as a mask."""
        return true_layoffs(hand, knocker.melds)

    def defend(self, hand: Cards, knocker: Arrangement, rules: Rules) -> tuple[int, list[Cards]]:
        """The defender's least deadwood, and each choice of layoffs that leaves it."""
        ways = self.layoffs(hand, knocker) if self.may_lay_off(knocker, rules) else [0]
        leaves = self._leaves(hand, ways)
        least = min(leaves.values())
        best = [way for way, left in leaves.items() if left == least]
        return least, [cards_in(way) for way in sorted(best, key=int.bit_count)]

    def _leaves(self, hand: Cards, ways: Sequence[int]) -> dict[int, int]:
        costs = list(self._costs(hand))
        leaves = {}
        for way in ways:
            if free := [cost for layout, cost in costs if not layout.melded & way]:
                leaves[way] = min(free) - self.points(card for card in hand if card.bit & way)
        return leaves

    def knocker_deadwood(self, knocker: Arrangement, defender: Cards) -> int:
        return self.points(knocker.unmatched)

    def ending(self, knocker: int, defender: int, rules: Rules) -> Outcome:
        return outcome(knocker, defender, rules)

    def bonus(self, ending: Outcome, rules: Rules) -> int:
        return bonus(ending, rules)

    def score(self, ending: Outcome, difference: int, rules: Rules, upcard: Card | None) -> int:
        return (difference + self.bonus(ending, rules)) * rules.multiplier(upcard)

    def towards_target(self, points: int, boxes: int, rules: Rules) -> int:
        """What counts towards the end of the game."""
        return points

    def drawable(self, cards: Cards, unseen: Cards) -> Cards:
        return Cards(card for card in cards if card in unseen)

    def unseen(self, in_stock: int, in_other_hand: int) -> int:
        return in_stock + in_other_hand


class _Truth(Belief):
    def deadwood(self, hand: Cards) -> int:
        return deadwood(hand)

    def discards(self, hand: Cards, barred: Card | None) -> dict[Card, int]:
        return discards(hand, taken=barred)

    def _leaves(self, hand: Cards, ways: Sequence[int]) -> dict[int, int]:
        return {way: deadwood([card for card in hand if not card.bit & way]) for way in ways}

    def score(self, ending: Outcome, difference: int, rules: Rules, upcard: Card | None) -> int:
        return score(ending, difference, rules, upcard)


TRUTH: Belief = _Truth()
