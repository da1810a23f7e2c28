"""The hand builder's cards, with the melds that the learner has made of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ginlib.present.core import links
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import FULL_HAND, Arrangement, best_discards, declare, parse_hand
from ginlib.rules.melds import is_meld
from ginlib.rules.notation import CardsLike, parse_card
from ginlib.rules.presets import PAGAT
from ginlib.rules.rule_set import Rules


@dataclass(frozen=True)
class Layout:
    """What Undo brings back."""

    hand: Cards
    melds: tuple[Cards, ...] = ()
    taken: Card | None = None
    rules: Rules = PAGAT
    first_upcard: Card | None = None

    @classmethod
    def read(
        cls,
        cards: CardsLike,
        melds: Iterable[str],
        taken: str | None,
        rules: Rules,
        first_upcard: str | None,
    ) -> "Layout":
        hand = parse_hand(cards)
        if taken:
            best_discards(hand, taken=taken)  # refuses a card that cannot have been taken
        return cls(hand, declare(hand, melds).melds, _card(taken), rules, _card(first_upcard))

    @classmethod
    def from_link(cls, link: Mapping[str, str], usual: Rules = PAGAT) -> "Layout":
        rules = links.read_rules(link["rules"]) if "rules" in link else usual
        melds = filter(None, link.get("melds", "").split("-"))
        return cls.read(link["hand"], melds, link.get("taken"), rules, link.get("upcard"))

    def as_link(self) -> dict[str, str]:
        return {
            "hand": _packed(self.hand),
            "melds": "-".join(map(_packed, self.melds)),
            "upcard": str(self.first_upcard or ""),
            "taken": str(self.taken or ""),
            "rules": links.write_rules(self.rules),
        }

    def holding(self, hand: Cards) -> "Layout":
        """With other cards. A meld stays for as long as what is left of it is one."""
        gone = self.hand.without(hand)
        taken = self.taken if self.taken in hand and len(hand) == FULL_HAND else None
        return replace(self, hand=hand, melds=self.melds_without(gone), taken=taken)

    def meld_of(self, card: Card) -> Cards | None:
        return next((meld for meld in self.melds if card in meld), None)

    def with_meld(self, meld: Cards) -> "Layout":
        """A meld that has only grown keeps its place. A new one comes last."""
        melds = [old.without(meld) if old.without(meld) else meld for old in self.melds]
        return replace(self, melds=tuple(filter(is_meld, dict.fromkeys([*melds, meld]))))

    def beside(self, card: Card, other: Card) -> "Layout":
        """With `card` next to `other`, on the side that its rank belongs on."""
        rest = self.hand.without([card])
        place = rest.index(other) + (card.rank >= other.rank)
        return replace(self, hand=Cards([*rest[:place], card, *rest[place:]]))

    def melds_without(self, cards: Cards) -> tuple[Cards, ...]:
        return tuple(filter(is_meld, (meld.without(cards) for meld in self.melds)))

    def arrangement(self) -> Arrangement:
        return Arrangement(self.melds, self.hand.without(c for meld in self.melds for c in meld))


def _card(typed: str | None) -> Card | None:
    return parse_card(typed) if typed else None


def _packed(cards: Cards) -> str:
    return "".join(card.code for card in cards)
