"""Ten cards straight from the deck: exact counts of what they hold, and a tally of random ones."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from ginlib.course.findings import stored
from ginlib.rules.bits import cards_in, in_runs, in_sets, least_deadwood
from ginlib.rules.cards import DECK, HAND_SIZE, Cards
from ginlib.rules.presets import PAGAT


@dataclass(frozen=True)
class Exact:
    hands: int
    with_a_meld: int
    by_deadwood: tuple[int, ...]  # from gin up to the knock limit

    @property
    def knocks(self) -> int:
        """Gin included."""
        return sum(self.by_deadwood)

    @property
    def gins(self) -> int:
        return self.by_deadwood[0]


def exact() -> Exact:
    counts = stored("hands")
    melded = counts["hands"] - counts["without_a_meld"]
    return Exact(counts["hands"], melded, tuple(counts["by_deadwood"]))


@dataclass
class HandCounts:
    luck: Random
    by_deadwood: Counter[int] = field(default_factory=Counter)
    with_a_meld: int = 0
    best: Cards = field(default_factory=Cards)  # the first hand with the least deadwood so far

    @property
    def hands(self) -> int:
        return self.by_deadwood.total()

    @property
    def knocks(self) -> int:
        return sum(self.by_deadwood[left] for left in range(PAGAT.knock_limit + 1))

    @property
    def gins(self) -> int:
        return self.by_deadwood[0]

    @property
    def mean(self) -> float:
        return sum(left * count for left, count in self.by_deadwood.items()) / self.hands

    def deal(self, count: int) -> None:
        bits, random = [card.bit for card in DECK], self.luck.random
        least = min(self.by_deadwood, default=1000)
        for _ in range(count):
            hand = 0
            while hand.bit_count() < HAND_SIZE:  # a card that comes twice is drawn again
                hand |= bits[int(random() * len(bits))]
            left = least_deadwood(hand)
            self.by_deadwood[left] += 1
            self.with_a_meld += bool(in_runs(hand) or in_sets(hand))
            if left < least:
                least, self.best = left, cards_in(hand)
