"""Guesses at the hidden cards, from nothing but a player's view.

A random walk changes which cards the opponent was dealt and drew. It favours those with which the
opponent would have made the moves that were seen (Metropolis sampling).
"""

from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import mul
from random import Random
from typing import NamedTuple

from ginlib.rules.bits import each_card, kin, left_over, meld_makers
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.deal import Deal
from ginlib.rules.dealing import Dealt
from ginlib.rules.moves import Verb
from ginlib.rules.view import View

FIRST_STEPS, STEPS, GUESSES_A_WALK = 1200, 200, 8
_EVER = 0.003  # no move is taken for impossible, or a walk could not get past it
_PARTNERS = {card: (kin(card.bit)[0] | kin(card.bit)[1]) & ~card.bit for card in DECK}


class Habits(NamedTuple):
    """The chance of each move."""

    takes_to_meld: float
    takes_to_pair: float
    per_point: float  # how much likelier a discard is for each point of its value
    paired: float  # and for having a partner among the unmatched cards
    waits: tuple[float, float]  # when able to knock: with one or two unmatched cards, and more


HABITS = {
    "simple": Habits(0.95, _EVER, 8.0, 1.0, (_EVER, _EVER)),
    "expert": Habits(0.82, 0.24, 1.75, 0.12, (0.92, 0.56)),  # counted in 400 of its deals
}


class _Walk:
    def __init__(self, view: View, habits: Habits, luck: Random) -> None:
        self.view, self.habits, self.luck = view, habits, luck
        self.urges = list(accumulate(repeat(habits.per_point, 10), mul, initial=1.0))
        self.stock = sorted(view.unseen, key=lambda _: luck.random())
        self.moves = [(verb, card) for seat, verb, card in view.history if seat != view.seat]
        # The cards that came unseen, dealt and then drawn; and the last place for each one shown.
        self.last: dict[Card, int] = {}
        count, taken = HAND_SIZE, set()
        for verb, card in self.moves:
            count += verb is Verb.DRAW
            if verb is Verb.TAKE:
                taken.add(card)
            elif verb is Verb.DISCARD and card and card not in taken:
                self.last[card] = count - 1
        shown: dict[int, Card] = {}
        for card, last in self.last.items():
            shown[next(place for place in range(last, -1, -1) if place not in shown)] = card
        self.came = [shown.get(place) or self.stock.pop() for place in range(count)]
        self.chance = self._chance()

    def _chance(self) -> float:
        habits, chance, hand = self.habits, 1.0, 0
        for card in self.came[:HAND_SIZE]:
            hand |= card.bit
        draws = iter(self.came[HAND_SIZE:])
        for verb, seen in self.moves:
            if verb is Verb.DISCARD and seen:
                chance *= self._of_discard(hand, seen)
                hand ^= seen.bit
                continue
            if seen:
                takes = _EVER
                if meld_makers(hand) & seen.bit:
                    takes = habits.takes_to_meld
                elif _PARTNERS[seen] & left_over(hand)[0]:
                    takes = habits.takes_to_pair
                chance *= takes if verb is Verb.TAKE else 1 - takes
                hand |= seen.bit if verb is Verb.TAKE else 0
            if verb is Verb.DRAW:
                hand |= next(draws).bit
        return chance

    def _of_discard(self, hand: int, discard: Card) -> float:
        loose, left, top = left_over(hand)
        own = total = 0.0
        for card in each_card(loose):
            urge = self.urges[card.value] * (self.habits.paired if _PARTNERS[card] & loose else 1)
            total += urge
            own = urge if card is discard else own
        chance = max(own / total if own else 0, _EVER)
        if left == top:  # it would have gone gin
            return chance * _EVER * _EVER
        if left - top <= self.view.limit:
            return chance * self.habits.waits[loose.bit_count() > 3]
        return chance

    def walk(self, steps: int) -> None:
        came, pick = self.came, self.luck.random
        for _ in range(steps):
            place = int(pick() * len(came))
            others = came if pick() < 0.25 else self.stock
            if others is not came and came[place] in self.last:
                continue
            other = int(pick() * len(others))
            if others is came and not (
                other <= self.last.get(came[place], other)
                and place <= self.last.get(came[other], place)
            ):
                continue
            came[place], others[other] = others[other], came[place]
            if (chance := self._chance()) > pick() * self.chance:
                self.chance = chance
            else:
                came[place], others[other] = others[other], came[place]

    def deal(self) -> Deal:
        view = self.view
        hidden = [card for card in self.came if card not in self.last]
        other = Cards([*hidden, *view.opponent_holds])
        hands = (other, view.hand) if view.seat else (view.hand, other)
        stock = Cards(sorted(self.stock, key=lambda _: self.luck.random()))
        return Deal(
            view.rules,
            Dealt(*hands, view.first_upcard, stock),
            view.phase,
            view.seat,
            hands,
            view.pile,
            stock,
            history=view.history,
            taken=view.taken,
        )


def guesses(view: View, opponent: str, seed: str) -> Iterator[Deal]:
    """Whole deals, without end, in each of which the player would have this view."""
    luck = Random(f"{seed} {opponent}")
    while True:
        walk = _Walk(view, HABITS[opponent], luck)
        walk.walk(FIRST_STEPS)
        for _ in range(GUESSES_A_WALK):
            yield walk.deal()
            walk.walk(STEPS)
