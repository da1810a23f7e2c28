"""Stacks the deck for a generated question: melds, loose cards, and bait for a misconception."""

from collections.abc import Callable, Iterable

from ginlib.course.dealing.chance import Chance
from ginlib.rules.cards import (
    ACE,
    DECK,
    HAND_SIZE,
    JACK,
    KING,
    SUITS,
    Card,
    Cards,
    by_rank,
    by_suit,
    card_of,
)
from ginlib.rules.rule_set import Rules

_MELD_SIZES = {
    3: [[3]],
    4: [[4]],
    5: [[5]],
    6: [[3, 3]],
    7: [[3, 4]],
    8: [[4, 4], [3, 5]],
    9: [[3, 3, 3], [3, 3, 3], [4, 5]],
    10: [[3, 3, 4]],
}


class Misdeal(Exception):
    """These cards will not do. The question is dealt again."""


class Trap:
    """How the deck is stacked to bring out a misconception. By itself it gives a plain question.

    A seed must always deal the same cards, so no method may change how often it asks `chance`.
    """

    takes_best_discard = False  # the card just taken would be the best discard
    needs_layoff = False
    needs_undercut = False
    needs_tie = False
    needs_dead_out = False

    def bait(self, dealer: "Dealer", suit: str, low: int) -> Cards:
        """A few cards that it misreads. A run may use this suit, and start at this rank."""
        return Cards()

    def decoy(self, dealer: "Dealer") -> Cards:
        """Two cards that are nearly a meld."""
        return dealer.run(2)

    def deadwood_at_knock(self, dealer: "Dealer") -> int:
        """Of a hand that may or may not knock, beside the bait."""
        chance = dealer.chance
        if not dealer.aimed and chance.one_in(2):
            return dealer.limit + chance.between(1, 4)
        if not dealer.aimed and chance.one_in(3):
            return 0
        return chance.between(0, max(0, dealer.limit - 1))

    def deals_eleven(self, dealer: "Dealer") -> bool:
        """Whether that hand has yet to discard."""
        return dealer.level == 3

    def knock_bait(self, dealer: "Dealer") -> tuple[list[Card], list[Card]]:
        """Cards for the knocker's deadwood, and for the defender."""
        return [], []

    def knocker(self, dealer: "Dealer") -> Cards:
        """The knocker's whole hand, if it is no ordinary one."""
        return Cards()

    def deals_gin(self, dealer: "Dealer") -> bool:
        return dealer.chance.one_in(8)

    def deals_chain(self, dealer: "Dealer") -> bool:
        return dealer.level == 3


class Dealer:
    """No card is dealt twice. Nothing here need succeed: what is dealt is checked afterwards."""

    def __init__(
        self, chance: Chance, level: int, rules: Rules, trap: Trap | None, needs_upcard: bool
    ) -> None:
        self.chance, self.level, self.rules = chance, level, rules
        self.aimed = trap is not None  # whether a misconception should change the answer
        self.trap = trap or Trap()
        self._dealt: set[Card] = set()
        self.first_upcard = self.loose(1)[0] if needs_upcard and rules.needs_upcard else None

    @property
    def limit(self) -> int:
        return self.rules.limit(self.first_upcard)

    def take(self, cards: Iterable[Card]) -> Cards:
        cards = Cards(cards)
        if not self._dealt.isdisjoint(cards):
            raise Misdeal
        self._dealt.update(cards)
        return cards

    def _any_of(self, make: Callable[[], Iterable[Card]]) -> Cards:
        for _ in range(20):
            if self._dealt.isdisjoint(cards := list(make())):
                return self.take(cards)
        raise Misdeal

    def loose(self, count: int, where: Callable[[Card], bool] = lambda card: True) -> Cards:
        left = [card for card in DECK if card not in self._dealt and where(card)]
        if not 0 <= count <= len(left):
            raise Misdeal
        return self.take(left.pop(self.chance.between(0, len(left) - 1)) for _ in range(count))

    def of_rank(self, rank: int, count: int = 1) -> Cards:
        return self.loose(count, lambda card: card.rank == rank)

    def of_suit(self, suit: str, ranks: Iterable[int]) -> Cards:
        ranks = list(ranks)
        if not all(ACE <= rank <= KING for rank in ranks):
            raise Misdeal
        return self.take(card_of(rank, suit) for rank in ranks)

    def run(self, length: int = 3) -> Cards:
        def make() -> list[Card]:
            low, suit = self.chance.between(ACE, KING - length + 1), self.chance.pick(SUITS)
            return [card_of(rank, suit) for rank in range(low, low + length)]

        return self._any_of(make)

    def of_a_kind(self, size: int = 3) -> Cards:
        def make() -> list[Card]:
            rank = self.chance.between(ACE, KING)
            return [card_of(rank, suit) for suit in self.chance.shuffled(SUITS)[:size]]

        return self._any_of(make)

    def meld(self, size: int = 3) -> Cards:
        return (
            self.of_a_kind(size) if size <= len(SUITS) and self.chance.one_in(2) else self.run(size)
        )

    def melded(self, count: int) -> Cards:
        """So many cards, all in melds."""
        if count not in _MELD_SIZES:
            raise Misdeal
        sizes = self.chance.pick(_MELD_SIZES[count])
        return Cards(card for size in sizes for card in self.meld(size))

    def worth(self, total: int, count: int) -> Cards:
        """So many cards whose values add up to `total`."""
        cards: list[Card] = []
        for rest in reversed(range(count)):
            low, high = max(1, total - 10 * rest), min(10, total - rest)
            if low > high:
                raise Misdeal
            cards += self._of_value(self.chance.between(low, high))
            total -= cards[-1].value
        return Cards(cards)

    def _of_value(self, value: int) -> Cards:
        return self.loose(1, lambda card: card.value == value)

    def crossing(self, length: int = 3) -> Cards:
        """A run and a set that want the same card."""
        run = self.run(length)
        return Cards(run + self.of_rank(self.chance.pick([run[0], run[-1]]).rank, 2))

    def bait(self, trap: Trap | None = None) -> Cards:
        """A few cards that the question's trap misreads, or that this other one does."""
        suit, low = self.chance.pick(SUITS), self.chance.between(ACE, JACK - 1)
        return (trap or self.trap).bait(self, suit, low)

    def hand(self, size: int) -> Cards:
        """The trap's bait, a meld or two, and loose cards. At level 3, melds cross."""
        cards = list(self.bait())
        if self.level == 3 and len(cards) <= 3:
            cards += self.crossing(self.chance.between(3, 4))
        for _ in range(2):
            if (room := size - len(cards)) > 3:
                cards += self.meld(3 if room == 4 else self.chance.between(3, 4))
        return self.laid_out([*cards, *self.loose(size - len(cards))])

    def hand_leaving(self, total: int, loose: Iterable[Card] = ()) -> Cards:
        """Ten cards: melds, these loose cards, and more that are worth `total`."""
        cards = list(loose)
        if total:
            count = self.chance.between(-(-total // 10), min(total, 3))
            cards += self.worth(total, count)
        return Cards([*cards, *self.melded(HAND_SIZE - len(cards))])

    def laid_out(self, cards: Iterable[Card]) -> Cards:
        """Sorted by rank or by suit, as a player would hold them."""
        return by_rank(cards) if self.chance.one_in(2) else by_suit(cards)
