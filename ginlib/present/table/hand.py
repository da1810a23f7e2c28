"""A player's own hand at the table: its order, the melds that show in it, and its two rows."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from typing import TypeAlias

from ginlib.course.table.game import Order
from ginlib.rules.cards import Card, Cards, by_rank, by_suit, points
from ginlib.rules.hand import arrange, meld_name
from ginlib.rules.melds import SMALLEST_MELD, is_meld
from ginlib.rules.view import Phase, View
from ginlib.text.markup import Node, el

LONGEST_ROW = 7  # so many cards of 44 px fit the narrowest phone

Groups: TypeAlias = tuple[Cards, ...]  # from left to right: melds, and other cards one by one


def lays_out(view: View) -> bool:
    """Whether this player is now showing their cards, after a knock."""
    return view.phase in (Phase.DECLARE, Phase.DEFEND) and view.to_move == view.seat


def as_held(view: View, order: Order) -> Groups:
    """While a hand is being laid out, only what its player has melded counts as a meld."""
    groups = grouped(view.hand, order)
    if lays_out(view):
        rest = Cards(card for card in flat(groups) if card in view.unmelded)
        return (*view.melds, *singly(rest))
    return groups


@lru_cache(maxsize=8)
def grouped(hand: Cards, order: Order) -> Groups:
    if isinstance(order, Cards):
        placed = [card for card in order if card in hand]
        return _neighbours(Cards([*placed, *hand.without(order)]))
    if order == "melds":
        best = arrange(hand)
        return (*sorted(best.melds, key=len, reverse=True), *singly(best.unmatched))
    return _neighbours(by_suit(hand) if order == "suit" else by_rank(hand))


def _neighbours(row: Cards) -> Groups:
    """The best melds that can be made of cards which lie side by side."""

    @cache
    def best(start: int) -> Groups:
        if start == len(row):
            return ()
        ends = [end for end in range(len(row), start, -1) if is_meld(row[start:end])]
        return min(((Cards(row[start:end]), *best(end)) for end in [*ends, start + 1]), key=loose)

    return best(0)


def singly(cards: Cards) -> Groups:
    return tuple(Cards([card]) for card in cards)


def flat(groups: Groups) -> Cards:
    return Cards(card for group in groups for card in group)


def loose(groups: Groups) -> int:
    """The deadwood of the hand as it is grouped."""
    return sum(points(group) for group in groups if len(group) < SMALLEST_MELD)


def moved(row: Cards, card: Card, to: Card) -> Cards:
    """With `card` in the place where `to` is now."""
    rest, place = row.without([card]), row.index(to)
    return Cards([*rest[:place], card, *rest[place:]])


def rows(groups: Groups, draw: Callable[[Card], Node]) -> list[Node]:
    """Two rows, parted between melds if they can be. A wide table puts them end to end."""
    size = len(flat(groups))
    fitting = [cut for cut in accumulate(map(len, groups)) if max(cut, size - cut) <= LONGEST_ROW]
    cut = min(fitting, key=lambda cut: abs(cut - 5.6), default=(size + 1) // 2)
    halves: tuple[list[Node], list[Node]] = ([], [])
    for group, end in zip(groups, accumulate(map(len, groups)), strict=True):
        before = max(0, cut - end + len(group))
        for half, cards in zip(halves, (group[:before], group[before:]), strict=True):
            if cards and len(group) >= SMALLEST_MELD:
                half.append(_bracket(group, [draw(card) for card in cards]))
            else:
                half.extend(map(draw, cards))
    return [
        el("div", half, class_="gin-felt-row", style=f"--gin-cards:{cards}")
        for half, cards in zip(halves, (cut, size - cut), strict=True)
    ]


def _bracket(meld: Cards, cards: list[Node]) -> Node:
    name = meld_name(meld)
    label = el("span", name, class_="gin-felt-bracket", aria_hidden=True)
    return el("div", cards, label, class_="gin-felt-meld", role="group", aria_label=name)
