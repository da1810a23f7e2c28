"""The hand builder's cards, with the melds that the learner has made of them."""

from dataclasses import dataclass

from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import FULL_HAND, Arrangement
from ginlib.rules.melds import is_meld


@dataclass(frozen=True)
class Layout:
    """What Undo brings back."""

    hand: Cards
    melds: tuple[Cards, ...] = ()
    taken: Card | None = None

    def holding(self, hand: Cards) -> "Layout":
        """With other cards. A meld stays for as long as what is left of it is one."""
        gone = self.hand.without(hand)
        taken = self.taken if self.taken in hand and len(hand) == FULL_HAND else None
        return Layout(hand, self.melds_without(gone), taken)

    def melds_without(self, cards: Cards) -> tuple[Cards, ...]:
        return tuple(filter(is_meld, (meld.without(cards) for meld in self.melds)))

    def arrangement(self) -> Arrangement:
        return Arrangement(self.melds, self.hand.without(c for meld in self.melds for c in meld))
