"""Wrong ways to compute an answer. Each gets one step wrong; misconceptions.py has the words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ginlib.course.misconceptions.beliefs import Belief, Layout, true_layoffs, true_melds
from ginlib.rules.bits import mask_of
from ginlib.rules.cards import ACE, KING, SUITS, Card, Cards, by_rank, card_of, points
from ginlib.rules.hand import Arrangement, arrange, openings
from ginlib.rules.melds import SMALLEST_MELD, is_meld
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome, bonus


class _LooseRuns(Belief):
    """Whoever takes too much for a run also lays off too much."""

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        runs = [meld for meld in knocker.melds if meld[0].rank != meld[1].rank]
        extra = [card for run in runs for card in hand if self.extends(card, run)]
        return _with(super().layoffs(hand, knocker), extra)

    def extends(self, card: Card, run: Cards) -> bool:
        raise NotImplementedError


def _with(ways: Sequence[int], extra: Iterable[Card]) -> list[int]:
    mask = mask_of(extra)
    return list(dict.fromkeys([*ways, *(way | mask for way in ways)]))


class AceHigh(_LooseRuns):
    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        for suit in [card.suit for card in hand if card.rank == ACE]:
            down = _held(hand, suit, range(KING, ACE, -1))
            up = _held(hand, suit, range(ACE, KING))
            for high in range(1, len(down) + 1):
                for low in range(max(1, SMALLEST_MELD - high), len(up) + 1):
                    yield by_rank(down[:high] + up[:low])

    def extends(self, card: Card, run: Cards) -> bool:
        corner = (ACE, KING) in ((card.rank, run[-1].rank), (run[0].rank, card.rank))
        return corner and card.suit == run[0].suit


def _held(hand: Cards, suit: str, ranks: range) -> list[Card]:
    """The cards of these ranks, up to the first that the hand lacks."""
    held = []
    for rank in ranks:
        if (card := card_of(rank, suit)) not in hand:
            break
        held.append(card)
    return held


class ColourForSuit(_LooseRuns):
    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        rows: list[tuple[Card, ...]] = []
        for card in by_rank(hand):
            before = [row for row in rows if row[-1].rank + 1 == card.rank]
            rows += [(card,), *((*row, card) for row in before if row[0].is_red == card.is_red)]
        return (Cards(row) for row in rows if len(row) >= SMALLEST_MELD and not is_meld(row))

    def extends(self, card: Card, run: Cards) -> bool:
        return card.rank in (run[0].rank - 1, run[-1].rank + 1) and card.is_red == run[0].is_red


class PairAsMeld(Belief):
    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        pairs = combinations(by_rank(hand), 2)
        return (Cards(pair) for pair in pairs if pair[0].rank == pair[1].rank)


class GapInRun(_LooseRuns):
    """One card may be missing."""

    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        for suit in SUITS:
            held = by_rank(card for card in hand if card.suit == suit)
            for low, high in combinations(range(len(held)), 2):
                if held[high].rank - held[low].rank == high - low + 1 >= SMALLEST_MELD:
                    yield Cards(held[low : high + 1])

    def extends(self, card: Card, run: Cards) -> bool:
        return card.rank in (run[0].rank - 2, run[-1].rank + 2) and card.suit == run[0].suit


class CardUsedTwice(Belief):
    def layouts(self, hand: Cards) -> Sequence[Layout]:
        melds = true_melds(hand)
        whole = tuple(meld for meld in melds if not any(set(meld) < set(each) for each in melds))
        return [Layout(whole, mask_of(card for meld in whole for card in meld))]


class LongestMeldFirst(Belief):
    """Of equally long melds it takes the best, so only the length misleads it."""

    def layouts(self, hand: Cards) -> Sequence[Layout]:
        def extend(laid: Layout, melds: Sequence[Cards]) -> Iterator[Layout]:
            if not melds:
                yield laid
            longest = max(map(len, melds), default=0)
            for meld in (meld for meld in melds if len(meld) == longest):
                rest = [other for other in melds if set(meld).isdisjoint(other)]
                yield from extend(Layout((*laid.melds, meld), laid.melded | mask_of(meld)), rest)

        return list(extend(Layout((), 0), true_melds(hand)))


class CourtValues(Belief):
    def value(self, card: Card) -> int:
        return card.rank


class AceAsEleven(Belief):
    def value(self, card: Card) -> int:
        return 11 if card.rank == ACE else card.value


class CountingCards(Belief):
    def value(self, card: Card) -> int:
        return 1


class ReturningUpcard(Belief):
    def barred(self, taken: Card | None, rules: Rules) -> Card | None:
        return None


class CountingBeforeDiscard(Belief):
    def after_discard(self, hand: Cards, barred: Card | None) -> int:
        return self.deadwood(hand)


class LimitIsTooMany(Belief):
    def may_knock(self, left: int, limit: int) -> bool:
        return left < limit or left == 0


class LayoffMissed(Belief):
    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return False


class ChainMissed(Belief):
    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        direct = mask_of(openings(knocker.melds))
        return [way for way in super().layoffs(hand, knocker) if not way & ~direct]


class LayoffOnGin(Belief):
    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return True


class LayoffOnDeadwood(Belief):
    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        pairs = list(combinations(knocker.unmatched, 2))
        extra = [card for card in hand if any(is_meld([*pair, card]) for pair in pairs)]
        return _with(super().layoffs(hand, knocker), extra)


class KnockerLaysOff(Belief):
    def knocker_deadwood(self, knocker: Arrangement, defender: Cards) -> int:
        ways = true_layoffs(knocker.unmatched, arrange(defender).melds)
        return min(points(c for c in knocker.unmatched if not c.bit & way) for way in ways)


class TieToKnocker(Belief):
    def ending(self, knocker: int, defender: int) -> Outcome:
        return Outcome.KNOCK if knocker == defender > 0 else super().ending(knocker, defender)


class BonusForgotten(Belief):
    def bonus(self, ending: Outcome, rules: Rules) -> int:
        return 0


class OtherBonus(Belief):
    def __init__(self, other: Rules) -> None:
        self.other = other

    def bonus(self, ending: Outcome, rules: Rules) -> int:
        if ending is Outcome.BIG_GIN and self.other.big_gin_bonus is None:
            ending = Outcome.GIN
        return bonus(ending, self.other)


class BoxesToTarget(Belief):
    def towards_target(self, points: int, boxes: int, rules: Rules) -> int:
        return points + boxes * rules.box_bonus
