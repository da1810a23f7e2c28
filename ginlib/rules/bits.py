"""Least deadwood, quickly. Every bit trick of the library is in this file.

A hand is a 52-bit mask, 13 bits a suit. What one suit costs after its runs comes from a table, so
only a rank that could serve both a set and a run needs a search. `hand.deadwood` is its slow twin.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeAlias, TypeVar

from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards, unchecked, value_of

_SUIT = (1 << 13) - 1
_ONE_RANK = 1 | 1 << 13 | 1 << 26 | 1 << 39
_TWO_SUITS = (1 << 26) - 1
_MOST_CARDS = HAND_SIZE + 1
_HIGH_TO_LOW = DECK[::-1]
_BY_BIT = {card.bit: card for card in DECK}
_NOT_ACES, _NOT_KINGS = (_SUIT - 1) * _ONE_RANK, (_SUIT >> 1) * _ONE_RANK

WHOLE_DECK = _SUIT * _ONE_RANK

_Given = TypeVar("_Given")
_Count: TypeAlias = Callable[[_Given], int]


def _tables() -> tuple[list[int], list[int], list[int]]:
    """For every holding in one suit: its value, its cards in runs, and what the others cost."""
    value = [0]
    for rank in range(1, 14):
        value += [total + value_of(rank) for total in value]
    starts = [held & held >> 1 & held >> 2 for held in range(_SUIT + 1)]
    in_runs = [start | start << 1 | start << 2 for start in starts]
    return value, in_runs, [value[held ^ melded] for held, melded in enumerate(in_runs)]


_VALUE, _IN_RUNS, _COST = _tables()


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


def cards_in(mask: int) -> Cards:
    """The cards of a mask, in card order."""
    return unchecked([card for card in DECK if card.bit & mask])


def from_tables(parse: Callable[[_Given], Cards]) -> Callable[[_Count[_Given]], _Count[_Given]]:
    """Puts `least_deadwood` in the place of a plain function, which stays as `.__wrapped__`."""

    def quick(cards: Any) -> int:
        # This is asked millions of times, so a hand that is plainly in order skips the parser.
        if type(cards) is Cards and (mask := cards._mask) and len(cards) <= _MOST_CARDS:
            return least_deadwood(mask)
        if type(cards) is list or type(cards) is Cards or type(cards) is tuple:
            mask = 0
            try:
                for card in cards:
                    mask |= card.bit
            except AttributeError:
                pass
            if mask.bit_count() == len(cards) <= _MOST_CARDS:
                return least_deadwood(mask)
        return least_deadwood(mask_of(parse(cards)))

    return lambda plain: wraps(plain)(quick)


def deadwood_without_each(hand: Cards) -> list[tuple[Card, int]]:
    mask = mask_of(hand)
    return [(card, least_deadwood(mask ^ card.bit)) for card in hand]


def least_deadwood(mask: int) -> int:
    low, high = mask & _TWO_SUITS, mask >> 26  # Python is quicker on numbers under 30 bits
    s = low & 8191
    h = low >> 13
    c = high & 8191
    d = high >> 13
    sets = s & h & (c | d) | c & d & (s | h)  # ranks held three or four times
    if not sets:
        return _COST[s] + _COST[h] + _COST[c] + _COST[d]
    contested = sets & (_IN_RUNS[s] | _IN_RUNS[h] | _IN_RUNS[c] | _IN_RUNS[d])
    keep = ~(sets ^ contested)  # a set that no run wants is always worth making
    if not contested:
        return _COST[s & keep] + _COST[h & keep] + _COST[c & keep] + _COST[d & keep]
    return _search(s & keep, h & keep, c & keep, d & keep, contested)


def _search(s: int, h: int, c: int, d: int, ranks: int) -> int:
    """The best of: no set, or a set of one of these ranks and the best of the ranks after it."""
    best = _COST[s] + _COST[h] + _COST[c] + _COST[d]
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        keep = ~rank
        s_, h_, c_, d_ = s & keep, h & keep, c & keep, d & keep
        if ranks:
            left = _search(s_, h_, c_, d_, ranks)
        else:
            left = _COST[s_] + _COST[h_] + _COST[c_] + _COST[d_]
        if left < best:
            best = left
        if s & h & c & d & rank:  # of four, one may stay behind for a run
            if _IN_RUNS[s] & rank:
                best = min(best, _search(s, h_, c_, d_, ranks))
            if _IN_RUNS[h] & rank:
                best = min(best, _search(s_, h, c_, d_, ranks))
            if _IN_RUNS[c] & rank:
                best = min(best, _search(s_, h_, c, d_, ranks))
            if _IN_RUNS[d] & rank:
                best = min(best, _search(s_, h_, c_, d, ranks))
    return best


def best_discard(mask: int, kept: Card | None = None) -> tuple[Card, int]:
    """The highest of the discards that leave the least deadwood, and that deadwood."""
    whole = least_deadwood(mask)
    best, least = DECK[0], 1000
    for card in _HIGH_TO_LOW:
        if card.bit & mask and card is not kept:
            if whole - card.value >= least:  # a discard sheds no more than its own value
                break
            if (left := least_deadwood(mask ^ card.bit)) < least:
                best, least = card, left
    return best, least


def each_card(mask: int) -> list[Card]:
    """The cards of a mask, suit by suit. Quicker than `cards_in`."""
    cards = []
    while mask:
        bit = mask & -mask
        cards.append(_BY_BIT[bit])
        mask ^= bit
    return cards


def left_over(mask: int) -> tuple[int, int, int]:
    """The unmatched cards of one best arrangement: their mask, their sum and their top value."""
    runs, sets = in_runs(mask), in_sets(mask)
    if runs & sets:
        loose, least = mask & ~(runs | sets), least_deadwood(mask & (runs | sets))
        melded = mask ^ loose
        for card in each_card(melded) if least else ():
            if card.value <= least and least_deadwood(melded ^ card.bit) == least - card.value:
                melded, loose, least = melded ^ card.bit, loose | card.bit, least - card.value
    else:
        loose = mask ^ runs ^ sets
    s, h, c, d = loose & 8191, loose >> 13 & 8191, loose >> 26 & 8191, loose >> 39
    top = (s | h | c | d).bit_length()
    return loose, _VALUE[s] + _VALUE[h] + _VALUE[c] + _VALUE[d], top if top < 10 else 10


def in_runs(mask: int) -> int:
    """The cards that lie in some run."""
    middles = mask & (mask & _NOT_KINGS) << 1 & (mask & _NOT_ACES) >> 1
    return middles | middles << 1 | middles >> 1


def in_sets(mask: int) -> int:
    """The cards that lie in some set."""
    s, h, c, d = mask & 8191, mask >> 13 & 8191, mask >> 26 & 8191, mask >> 39
    return mask & (s & h & (c | d) | c & d & (s | h)) * _ONE_RANK


def run_makers(mask: int) -> int:
    """Every card that would be in a run with two of these."""
    above, below = (mask & _NOT_KINGS) << 1, (mask & _NOT_ACES) >> 1
    return above & below | (mask & above & _NOT_KINGS) << 1 | (mask & below & _NOT_ACES) >> 1


def set_makers(mask: int) -> int:
    """Every card of a rank that is here twice or more."""
    s, h, c, d = mask & 8191, mask >> 13 & 8191, mask >> 26 & 8191, mask >> 39
    return (s & h | c & d | (s | h) & (c | d)) * _ONE_RANK


def meld_makers(mask: int) -> int:
    """Every other card that would be in a meld with some of these."""
    return (run_makers(mask) | set_makers(mask)) & ~mask


def kin(mask: int) -> tuple[int, int, int]:
    """The cards of the same rank as any of these; one step away in its suit; two steps away."""
    above, below = (mask & _NOT_KINGS) << 1, (mask & _NOT_ACES) >> 1
    ranks = (mask | mask >> 13 | mask >> 26 | mask >> 39) & _SUIT
    return ranks * _ONE_RANK, above | below, (above & _NOT_KINGS) << 1 | (below & _NOT_ACES) >> 1
