"""Melds and deadwood by trying everything, on card codes. It shares no code with ginlib."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

Hand = frozenset[str]

RANKS, SUITS = "A23456789TJQK", "SHCD"
DECK = frozenset(rank + suit for rank in RANKS for suit in SUITS)
MELDS = {
    frozenset(rank + suit for suit in suits)
    for rank in RANKS
    for size in (3, 4)
    for suits in combinations(SUITS, size)
} | {
    frozenset(rank + suit for rank in RANKS[low:high])
    for suit in SUITS
    for low in range(13)
    for high in range(low + 3, 14)
}


def value(card: str) -> int:
    return min(RANKS.index(card[0]) + 1, 10)


@cache
def _melds_of(card: str) -> list[Hand]:
    return [meld for meld in MELDS if card in meld]


def melds_with(card: str, others: Iterable[str]) -> list[Hand]:
    cards = {card, *others}
    return [meld for meld in _melds_of(card) if meld <= cards]


@lru_cache(maxsize=200_000)
def deadwood(hand: Hand) -> int:
    if not hand:
        return 0
    card = min(hand)
    melded = [deadwood(hand - meld) for meld in melds_with(card, hand)]
    return min([value(card) + deadwood(hand - {card}), *melded])


def after(hand: Hand, card: str) -> int:
    """The least deadwood with this card in place of another."""
    return min(deadwood((hand | {card}) - {thrown}) for thrown in hand)


def after_melding(hand: Hand, card: str) -> int:
    """The same, with the card in a meld; 1000 if it can be in none."""
    rests = [hand - meld for meld in melds_with(card, hand)]
    return min([deadwood(rest - {thrown}) for rest in rests for thrown in rest], default=1000)


def after_not_melding(hand: Hand, card: str) -> int:
    return value(card) + min(deadwood(hand - {thrown}) for thrown in hand)


def helps(hand: Hand, card: str) -> bool:
    return after_melding(hand, card) < deadwood(hand)
