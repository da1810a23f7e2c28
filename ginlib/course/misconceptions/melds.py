"""Cards taken for a meld that are none."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations

from ginlib.course.dealing.dealer import Dealer
from ginlib.course.misconceptions.beliefs import with_layoffs
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.cards import ACE, KING, QUEEN, SUITS, Card, Cards, by_rank, card_of
from ginlib.rules.hand import Arrangement
from ginlib.rules.melds import SMALLEST_MELD, is_meld
from ginlib.rules.notation import parse_cards
from ginlib.text.catalogue import say

_SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}


class _LooseRuns(Misconception, ABC):
    """Whoever takes too much for a run also lays off too much."""

    page = "melds"

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        runs = [meld for meld in knocker.melds if meld[0].rank != meld[1].rank]
        extra = [card for run in runs for card in hand if self.extends(card, run)]
        return with_layoffs(super().layoffs(hand, knocker), extra)

    @abstractmethod
    def extends(self, card: Card, run: Cards) -> bool: ...


class AceHigh(_LooseRuns):
    """Plays Q-K-A and K-A-2 as runs."""

    slug = "ace-high"
    title = say("The ace played high")
    explanation = say(
        "The ace is only ever low: {run} is a run, and {corner} is not.",
        run=parse_cards("AS 2S 3S"),
        corner=parse_cards("QS KS AS"),
    )
    example = Example.choice("is-meld", "run", cards="KS AS 2S")
    kinds = ("arrange", "complete-meld", "find-meld", "is-meld")

    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        for suit in [card.suit for card in hand if card.rank == ACE]:
            down = _unbroken(hand, suit, range(KING, ACE, -1))
            up = _unbroken(hand, suit, range(ACE, KING))
            for high in range(1, len(down) + 1):
                for low in range(max(1, SMALLEST_MELD - high), len(up) + 1):
                    yield by_rank(down[:high] + up[:low])

    def extends(self, card: Card, run: Cards) -> bool:
        corner = (ACE, KING) in ((card.rank, run[-1].rank), (run[0].rank, card.rank))
        return corner and card.suit == run[0].suit

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.of_suit(suit, dealer.chance.pick([(QUEEN, KING, ACE), (KING, ACE, 2)]))


def _unbroken(hand: Cards, suit: str, ranks: range) -> list[Card]:
    """The cards of these ranks, up to the first that the hand lacks."""
    cards = []
    for rank in ranks:
        if (card := card_of(rank, suit)) not in hand:
            break
        cards.append(card)
    return cards


class ColourForSuit(_LooseRuns):
    """Makes a run of hearts and diamonds, or of spades and clubs."""

    slug = "colour-for-suit"
    title = say("Colour taken for suit")
    explanation = say("A run needs one suit. The same colour is not enough.")
    example = Example.choice("is-meld", "run", cards="5H 6D 7H")
    kinds = ("complete-meld", "find-meld", "is-meld", "take-upcard")

    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        rows: list[tuple[Card, ...]] = []
        for card in by_rank(hand):
            before = [row for row in rows if row[-1].rank + 1 == card.rank]
            rows += [(card,), *((*row, card) for row in before if row[0].is_red == card.is_red)]
        return (Cards(row) for row in rows if len(row) >= SMALLEST_MELD and not is_meld(row))

    def extends(self, card: Card, run: Cards) -> bool:
        return card.rank in (run[0].rank - 1, run[-1].rank + 1) and card.is_red == run[0].is_red

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        suits = dealer.chance.shuffled([suit, suit, _SAME_COLOUR[suit]])
        return dealer.take(card_of(low + step, suits[step]) for step in range(3))


class PairAsMeld(Misconception):
    """Melds two of a rank."""

    slug, page = "pair-as-meld", "melds"
    title = say("A pair taken for a meld")
    explanation = say("A pair is no meld. Until a third card joins them, both cards count in full.")
    example = Example.deadwood("9S 9D 4C", 4)
    kinds = ("arrange", "find-meld", "is-meld")

    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        pairs = combinations(by_rank(hand), 2)
        return (Cards(pair) for pair in pairs if pair[0].rank == pair[1].rank)

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.of_a_kind(2)

    def decoy(self, dealer: Dealer) -> Cards:
        return dealer.of_a_kind(2)


class GapInRun(_LooseRuns):
    """Lets one card of a run be missing."""

    slug = "gap-in-run"
    title = say("A gap in a run")
    explanation = say("A run may not skip a rank: each card is exactly one above the last.")
    example = Example.deadwood("4C 5C 7C 9H", 9)
    kinds = ("complete-meld", "find-meld", "is-meld")

    def false_melds(self, hand: Cards) -> Iterator[Cards]:
        for suit in SUITS:
            suited = by_rank(card for card in hand if card.suit == suit)
            for low, high in combinations(range(len(suited)), 2):
                if suited[high].rank - suited[low].rank == high - low + 1 >= SMALLEST_MELD:
                    yield Cards(suited[low : high + 1])

    def extends(self, card: Card, run: Cards) -> bool:
        return card.rank in (run[0].rank - 2, run[-1].rank + 2) and card.suit == run[0].suit

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.of_suit(suit, [low, low + dealer.chance.between(1, 2), low + 3])


def near_miss(dealer: Dealer) -> Cards:
    """Cards that look like a meld and are none."""
    return dealer.bait(dealer.chance.pick([AceHigh(), ColourForSuit(), GapInRun(), PairAsMeld()]))
