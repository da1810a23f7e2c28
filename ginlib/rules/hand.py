"""One hand: its least deadwood, its best arrangement and its best discards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

from ginlib.rules import bits
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards, by_rank, points
from ginlib.rules.melds import is_run, is_set, melds_in, why_not_meld
from ginlib.rules.notation import CardsLike, parse_card, parse_cards
from ginlib.text import hand_drawing
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.drawing import Drawn
from ginlib.text.errors import AgainstTheRules
from ginlib.text.hand_drawing import Picture

FULL_HAND = HAND_SIZE + 1  # after the draw, before the discard


@dataclass(frozen=True)
class Arrangement(Drawn):
    """A hand laid out as melds and the cards left over."""

    melds: tuple[Cards, ...]
    unmatched: Cards

    @property
    def deadwood(self) -> int:
        return points(self.unmatched)

    @property
    def cards(self) -> Cards:
        return Cards([*(card for meld in self.melds for card in meld), *self.unmatched])

    @property
    def named_melds(self) -> list[tuple[Phrase, Cards]]:
        return [(meld_name(meld), meld) for meld in self.melds]

    @property
    def deadwood_sum(self) -> Series:
        return as_sum(self.unmatched)

    def groups(self) -> list[Picture]:
        return hand_drawing.groups(self)

    def draw(self) -> Picture:
        return hand_drawing.arrangement(self)


def meld_name(meld: Cards) -> Phrase:
    return say("Set") if is_set(meld) else say("Run")


def deadwood_label(cards: Cards) -> Phrase:
    return hand_drawing.deadwood_label(as_sum(cards))


def as_sum(cards: Cards) -> Series:
    """
    >>> print(as_sum(parse_cards("AS 6H")))
    1 + 6 = 7
    """
    if len(cards) < 2:
        return Series((points(cards),))
    return Series((Series(tuple(card.value for card in cards), " + "), points(cards)), " = ")


def parse_hand(cards: CardsLike) -> Cards:
    """Cards that one player could hold."""
    cards = parse_cards(cards)
    if len(cards) > FULL_HAND:
        raise AgainstTheRules(
            say_n(
                "That is {n} card. A hand holds 10, or 11 before the discard: remove some.",
                "That is {n} cards. A hand holds 10, or 11 before the discard: remove some.",
                len(cards),
            )
        )
    return cards


@bits.from_tables(parse_hand)
def deadwood(cards: CardsLike) -> int:
    """The least deadwood of exactly these cards, 0 to 11 of them.

    The last line is the rule. `bits.from_tables` answers in its place, far sooner, and the tests
    hold the two to the same answers.

    >>> deadwood("3H 4H 5H 6H 6S 6C JS QS KS AD")
    1
    """
    return min(laid.deadwood for laid in arrangements(cards))


def arrangements(cards: CardsLike) -> Iterator[Arrangement]:
    """Every way to lay these cards out, from no meld at all to the best."""
    hand = by_rank(parse_hand(cards))

    def extend(laid: tuple[Cards, ...], left: Cards, melds: list[Cards]) -> Iterator[Arrangement]:
        yield Arrangement(laid, left)
        for place, meld in enumerate(melds):
            others = [other for other in melds[place + 1 :] if set(meld).isdisjoint(other)]
            yield from extend((*laid, meld), left.without(meld), others)

    return extend((), hand, sorted(melds_in(hand)))


def arrange(cards: CardsLike) -> Arrangement:
    """An arrangement with the least deadwood.

    Of equal ones it is the safest to knock with: the fewest cards of the deck fit its melds. Card
    order settles the rest.

    >>> arrange("7S 7C 7D 7H 4H 5H 6H").melds
    (Cards('4H 5H 6H'), Cards('7S 7H 7C 7D'))
    """
    hand = parse_hand(cards)
    least = deadwood(hand)
    best = [laid for laid in arrangements(hand) if laid.deadwood == least and not _splits_run(laid)]
    if len(best) == 1:
        return best[0]
    return min(best, key=lambda laid: (len(openings(laid.melds).without(hand)), laid.melds))


def _splits_run(laid: Arrangement) -> bool:
    return any(is_run(one + other) for one, other in permutations(laid.melds, 2))


def openings(melds: Iterable[Cards]) -> Cards:
    """The cards that fit these melds as they lie."""
    found = set()
    for meld in melds:
        low, high = min(meld), max(meld)
        if is_set(meld):
            found |= {card for card in DECK if card.rank == low.rank and card not in meld}
        else:
            ends = (low.rank - 1, high.rank + 1)
            found |= {card for card in DECK if card.suit == low.suit and card.rank in ends}
    return by_rank(found)


def declare(cards: CardsLike, melds: Iterable[CardsLike]) -> Arrangement:
    """The hand laid out with the melds that its player chose."""
    hand = left = by_rank(parse_hand(cards))
    if isinstance(melds, str) or not isinstance(melds, Iterable):
        raise AgainstTheRules(say('Give the melds as a list, such as ["7C 8C 9C", "KS KH KD"].'))
    laid = []
    for typed in melds:
        meld = by_rank(parse_cards(typed))
        if reason := why_not_meld(meld):
            raise AgainstTheRules(
                say("{cards} is not a meld. {reason}", cards=meld, reason=reason.phrase())
            )
        if absent := meld.without(hand):
            raise AgainstTheRules(
                say("The hand does not hold {cards}. Meld only cards that it holds.", cards=absent)
            )
        if used := meld.without(left):
            raise AgainstTheRules(
                say("No card can be in two melds. Choose one meld for {cards}.", cards=used)
            )
        laid.append(meld)
        left = left.without(meld)
    return Arrangement(tuple(laid), left)


def discards(cards: CardsLike, *, taken: Card | str | None = None) -> dict[Card, int]:
    """Each card of 11 that may be discarded, with the least deadwood that it leaves."""
    hand = by_rank(parse_cards(cards))
    if len(hand) != FULL_HAND:
        raise AgainstTheRules(
            say_n(
                "A discard is chosen from 11 cards, and this is {n} card. Give all 11.",
                "A discard is chosen from 11 cards, and this is {n} cards. Give exactly 11.",
                len(hand),
            )
        )
    kept = None if taken is None else parse_card(taken)
    if kept is not None and kept not in hand:
        raise AgainstTheRules(
            say("{card} was taken, so it must be one of the hand's 11 cards.", card=kept)
        )
    return {card: left for card, left in bits.deadwood_without_each(hand) if card is not kept}


def best_discards(cards: CardsLike, *, taken: Card | str | None = None) -> Cards:
    """Every card of 11 whose discard leaves the least deadwood. `taken` may not go.

    >>> best_discards("AS 2S 3S 7C 7D 7H TC JC QC KH KD")
    Cards('KH KD')
    """
    leaves = discards(cards, taken=taken)
    least = min(leaves.values())
    return Cards(card for card, left in leaves.items() if left == least)
