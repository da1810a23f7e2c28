"""What a reader is likely to do with a chapter's hand before Python has arrived."""

from collections.abc import Iterator
from itertools import combinations

from ginlib.present.core.early import Likely
from ginlib.present.core.presenter import do
from ginlib.present.hand_builder.layout import Layout
from ginlib.rules.cards import Card
from ginlib.rules.melds import SMALLEST_MELD, melds_in


def likely_taps(layout: Layout, *, untouched: bool) -> Iterator[str | Likely]:
    """Each meld and the way to it, and making one. At first also any three cards."""
    laid = layout.arrangement()
    if not layout.hand:
        return
    melds = list(melds_in(laid.unmatched))
    selections = [
        frozenset(cards)
        for among, most in [
            (laid.unmatched, SMALLEST_MELD if untouched else 1),
            *((meld, len(meld)) for meld in melds),
        ]
        for size in range(1, most + 1)
        for cards in combinations(among, size)
    ]
    for card in laid.unmatched[:1]:
        yield Likely(after=[do("tap", card)])  # nothing is selected any more
    for cards in dict.fromkeys(selections):
        yield Likely(pressed=_taps(cards))
    for made in [(), *melds]:
        yield Likely(do("group"), _taps(frozenset(made)))
    yield do("best")


def _taps(cards: frozenset[Card]) -> list[str]:
    return [do("tap", card) for card in sorted(cards)]
