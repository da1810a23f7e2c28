"""The arguments that pupils' functions are tried on, and smaller ones to try after a failure.

All are seeded, so a check gives the same verdict every time and on every Python.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any, TypeAlias

from ginlib.course.dealing.chance import Chance
from ginlib.rules.cards import DECK, HAND_SIZE, KING, SUITS, Card, Cards, by_rank, card_of
from ginlib.rules.hand import FULL_HAND, arrange, deadwood, openings
from ginlib.rules.melds import melds_in
from ginlib.rules.notation import parse_cards
from ginlib.rules.presets import PAGAT

Case: TypeAlias = tuple[Any, ...]
"""One call's arguments: each a card, cards, a number or None."""

# Chance seldom deals these, and each defeats a search that is nearly right.
_HARD_HANDS = (
    "3H 4H 5H 9S 9C 9D JC QC KC 2D",  # three melds
    "2S 2H 2C 6S 6C 6D JS JH JD KC",  # three sets
    "AC 2C 3C 5D 6D 7D 9S TS JS QS",  # three runs
    "7S 7H 7C 7D 8H 9H",  # a run needs one card of four alike
    "4D 5D 6D 7D 7S 7C",  # a set needs the end of a run
    "2H 3H 4H 5H 6H 7H 8H 5S 5C",  # or its middle
    "QD KD AD",
)


def as_arguments(case: Case) -> list[Any]:
    """Cards come as a new list, which the function may change."""
    return [list(each) if isinstance(each, Cards) else each for each in case]


def are_cards(answer: Any) -> bool:
    """Whether it is a list that can be drawn."""
    listed = isinstance(answer, list) and 0 < len(answer) <= len(DECK)
    return listed and all(isinstance(each, Card) for each in answer)


def typed(argument: object) -> str:
    """As a pupil would write it in Python."""
    if isinstance(argument, Cards):
        return f'make_hand("{argument}")' if argument else "[]"
    return f'Card("{argument}")' if isinstance(argument, Card) else repr(argument)


def _ranks_from(low: int, count: int) -> list[int]:
    """Going round the corner after the king, as no run may."""
    return [(low - 1 + step) % KING + 1 for step in range(count)]


def _crowded(chance: Chance, size: int) -> Cards:
    """From a few neighbouring ranks, so that melds are common and compete for cards."""
    ranks = _ranks_from(chance.between(1, KING), chance.between(5, 8))
    return Cards(chance.shuffled(card for card in DECK if card.rank in ranks)[:size])


@cache
def _melds() -> list[Cards]:
    return [meld for meld in melds_in(DECK) if len(meld) <= FULL_HAND]


def each_card() -> Iterator[Case]:
    return ((card,) for card in DECK)


def hands() -> Iterator[Case]:
    chance = Chance("python hands")
    for size in [*range(7), *range(1, 7), *[*range(7, HAND_SIZE + 1)] * 45]:
        yield (_crowded(chance, size),)
    for size in range(3, HAND_SIZE + 1):
        yield (Cards(card_of(rank, "S") for rank in range(1, size + 1)),)
        yield (Cards(chance.shuffled(DECK)[:size]),)
    yield from ((parse_cards(hand),) for hand in _HARD_HANDS)
    for _ in range(20):
        yield (Cards(chance.shuffled(_well_melded(chance, DECK, 3, Cards()))),)


def full_hands() -> Iterator[Case]:
    return (case for case in hands() if len(case[0]) == HAND_SIZE)


def melds_and_near_misses() -> Iterator[Case]:
    chance = Chance("python melds")
    for meld in _melds():
        yield (meld,)
        yield (Cards(chance.shuffled(meld)),)
        out = chance.pick(meld)
        near = [
            card
            for card in DECK.without(meld)
            if card.rank == out.rank or (card.suit == out.suit and abs(card.rank - out.rank) <= 4)
        ]
        stranger = chance.pick(near)
        yield (meld.without([out]),)
        yield (Cards(stranger if card == out else card for card in meld),)
        yield (Cards(chance.shuffled([*meld[:HAND_SIZE], stranger])),)
    for suit in SUITS:
        yield (Cards([card_of(chance.between(1, KING), suit)]),)
        for low in range(9, KING + 1):
            for size in (3, 4, 5):
                yield (Cards(card_of(rank, suit) for rank in _ranks_from(low, size)),)
    tens = [card for card in DECK if card.value == 10]  # alike in value, not in rank
    for _ in range(60):
        yield (Cards(chance.shuffled(tens)[: chance.between(3, 4)]),)
        yield (_crowded(chance, chance.between(2, 6)),)


def hands_to_discard_from() -> Iterator[Case]:
    chance = Chance("python discards")
    for _ in range(200):
        hand = _crowded(chance, FULL_HAND)
        yield hand, chance.pick([None, hand[-1], max(arrange(hand).unmatched or hand)])


def totals() -> Iterator[Case]:
    defenders = [*range(PAGAT.knock_limit + 3), 25, 60]
    return ((knocker, d) for knocker in range(PAGAT.knock_limit + 1) for d in defenders)


def showdowns() -> Iterator[Case]:
    chance = Chance("python showdowns")
    found = 0
    while found < 200:
        knocker = _well_melded(chance, DECK, 3, Cards())
        if deadwood(knocker) > PAGAT.knock_limit:
            continue
        fitting = openings(arrange(knocker).melds).without(knocker)
        layoffs = Cards(chance.shuffled(fitting)[: chance.between(0, 2)])
        rest = DECK.without(knocker)
        yield knocker, _well_melded(chance, rest, chance.pick([1, 2, 2, 3, 3]), layoffs)
        found += 1


def _well_melded(chance: Chance, deck: Cards, melds: int, hand: Cards) -> Cards:
    """These cards, up to so many melds, and low cards to fill the hand."""
    free = set(deck.without(hand))
    for _ in range(melds):
        longest = min(HAND_SIZE - len(hand), chance.pick([3, 3, 4]))
        if fit := [meld for meld in _melds() if len(meld) <= longest and free.issuperset(meld)]:
            hand = Cards(hand + chance.pick(fit))
            free -= set(hand)
    low = sorted(deck.without(hand), key=lambda card: card.rank + chance.between(0, 9))
    return by_rank([*hand, *low][:HAND_SIZE])


def fewer_cards(case: Case, least: int) -> Iterator[Case]:
    """Without a card, or without a meld's worth of them; or with none taken; or in order."""
    hand, *rest = case
    spare = hand.without(card for card in rest if isinstance(card, Card))
    for count in range(1, min(3, len(hand) - least) + 1):
        for gone in combinations(spare, count):
            yield (hand.without(gone), *rest)
    if any(rest):
        yield hand, None
    if hand != by_rank(hand):
        yield (by_rank(hand), *rest)


def less_deadwood(case: Case) -> Iterator[Case]:
    """A showdown needs all twenty cards, so it shrinks by trading loose cards for lower ones."""
    free = DECK.without([*case[0], *case[1]])
    for side, hand in enumerate(case):
        for loose in reversed(arrange(hand).unmatched):
            for lower in [card for card in free if card.value < loose.value][:4]:
                traded = by_rank([*hand.without([loose]), lower])
                if deadwood(traded) < deadwood(hand):
                    yield (case[0], traded) if side else (traded, case[1])
