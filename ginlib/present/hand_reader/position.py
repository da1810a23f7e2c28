"""A played deal, stopped for a guess at the other hand."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ginlib.course.exercises.their_turns import Turn
from ginlib.play.bots import bot
from ginlib.rules.cards import Cards
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Verb
from ginlib.rules.presets import PAGAT
from ginlib.rules.view import DEALER, NON_DEALER, View

TURNS = (4, 5, 6)  # of the opponent: enough for some clues, and few enough to take in


class Position(NamedTuple):
    view: View
    turns: tuple[Turn, ...]  # the opponent's
    hand: Cards  # and what it really holds

    @property
    def hidden(self) -> Cards:
        return self.hand.without(self.view.opponent_holds)


@lru_cache(4)
def position(seed: str, opponent: str, number: int) -> Position:
    """The first deal of this number in which the opponent holds a pick-up after so many turns."""
    turns = TURNS[number % len(TURNS)]
    played = (_played(f"{seed}/{number}/{attempt}", opponent, turns) for attempt in count())
    return next(each for each in played if each and each.view.opponent_holds)


def _played(seed: str, opponent: str, length: int) -> Position | None:
    """Nothing if somebody knocks, or the dealer takes the first upcard: no `Turn` tells that."""
    deal, turns = Deal.shuffled(PAGAT, seed), list[Turn]()
    players = {NON_DEALER: bot(opponent, seed), DEALER: bot("simple")}
    upcard = deal.pile[-1]
    while len(turns) < length:
        if (seat := deal.to_move) is None or deal.knocker is not None:
            return None
        move = players[seat].choose(deal.view(seat))
        if move.verb is Verb.DISCARD and move.card:
            if seat == NON_DEALER:
                turns.append(Turn(upcard, deal.taken is not None, move.card))
            elif not turns:
                return None
            upcard = move.card
        deal = deal.play(move)
    return Position(deal.view(DEALER), tuple(turns), deal.hands[NON_DEALER])
