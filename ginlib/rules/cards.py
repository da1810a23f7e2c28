"""The 52 cards, and what each is worth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, total_ordering

from ginlib.text import hand_drawing
from ginlib.text.catalogue import say
from ginlib.text.drawing import Drawn
from ginlib.text.errors import Unreadable, excerpt
from ginlib.text.hand_drawing import Picture

RANKS = "A23456789TJQK"
SUITS = "SHCD"  # black and red take turns, so that neighbouring suits never look alike
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
HAND_SIZE = 10


def value_of(rank: int) -> int:
    """What a card costs as deadwood: ace 1, pips their number, court cards 10."""
    return min(rank, 10)


@total_ordering
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Card(Drawn):
    """One of the 52 cards. Each exists once, as in a real deck: `Card("QH")` finds it.

    >>> Card("QH").rank, Card("QH").suit, Card("QH").value
    (12, 'H', 10)
    """

    code: str  # "QH"
    rank: int  # ace 1, king 13
    suit: str
    value: int
    index: int  # its place in card order: by rank, ace first, then by suit
    bit: int  # how bits.py knows it

    def __new__(cls, code: "str | Card") -> "Card":
        if str(code) not in _BY_CODE:
            raise Unreadable(
                say(
                    '"{typed}" is not a card. Write a rank and a suit, such as 7C or TS.',
                    typed=excerpt(code),
                )
            )
        return _BY_CODE[str(code)]

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def draw(self) -> Picture:
        return hand_drawing.cards([self])

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.code,)  # a copy is the same card

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"


class Cards(tuple[Card, ...], Drawn):
    """Cards in a row. It reads codes, as `Card` does; `parse_cards` reads whatever people type.

    >>> print(Cards("7C 8C 9C").without("8C"))
    7C 9C
    """

    _mask = 0  # for bits.py; set by the parser, which has checked that no card is there twice

    def __new__(cls, cards: Iterable[Card | str] | Card = ()) -> "Cards":
        if isinstance(cards, str):
            cards = cards.split()
        row = tuple.__new__(cls, cards if hasattr(cards, "__iter__") else [cards])
        for each in row:
            if type(each) is not Card:
                return tuple.__new__(cls, map(Card, row))
        return row

    def without(self, gone: Iterable[Card | str] | Card) -> "Cards":
        gone = set(Cards(gone))
        return unchecked([card for card in self if card not in gone])

    def toggled(self, card: Card) -> "Cards":
        """Without the card if it is here, else with it at the end."""
        return self.without([card]) if card in self else Cards([*self, card])

    def draw(self) -> Picture:
        return hand_drawing.cards(self)

    def __str__(self) -> str:
        return " ".join(card.code for card in self)

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"


# `Cards(...)` for what can only be cards, without its check: bots play millions of moves.
unchecked: Callable[[Iterable[Card]], Cards] = partial(tuple.__new__, Cards)


def _new_card(rank: int, suit: str) -> Card:
    card = object.__new__(Card)
    write = partial(object.__setattr__, card)  # only here may a card be written on
    write("code", RANKS[rank - 1] + suit)
    write("rank", rank)
    write("suit", suit)
    write("value", value_of(rank))
    write("index", (rank - 1) * len(SUITS) + SUITS.index(suit))
    write("bit", 2 ** (SUITS.index(suit) * len(RANKS) + rank - 1))
    return card


DECK = Cards(_new_card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
_BY_CODE = {card.code: card for card in DECK}


def card_of(rank: int, suit: str) -> Card:
    return _BY_CODE[RANKS[rank - 1] + suit]


def points(cards: Iterable[Card]) -> int:
    """The cards' values added up."""
    return sum(card.value for card in cards)


def by_rank(cards: Iterable[Card]) -> Cards:
    return unchecked(sorted(cards, key=lambda card: card.index))


def by_suit(cards: Iterable[Card]) -> Cards:
    return unchecked(sorted(cards, key=lambda card: card.bit))
