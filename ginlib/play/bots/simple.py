"""The plain way to play, against which the other bots are measured."""

from ginlib.play.player import Bot
from ginlib.rules.bits import best_discard, least_deadwood, mask_of, meld_makers
from ginlib.rules.moves import BIG_GIN, DISCARD, KNOCK, Move
from ginlib.rules.view import DEAD_STOCK, View


class Simple(Bot):
    """Takes the upcard only into a meld, discards its highest unmatched card, knocks at once."""

    def wants_upcard(self, view: View) -> bool:
        # Only a meld that lowers the deadwood, or two such bots could swap cards for ever.
        hand, upcard = mask_of(view.hand), view.pile[-1]
        if not meld_makers(hand) & upcard.bit:
            return False
        return best_discard(hand | upcard.bit, upcard)[1] < least_deadwood(hand)

    def end_turn(self, view: View) -> Move:
        hand = mask_of(view.hand)
        if view.rules.big_gin_bonus is not None and least_deadwood(hand) == 0:
            return BIG_GIN
        card, left = best_discard(hand, view.taken)
        if left > view.limit and view.taken and view.stock_size == DEAD_STOCK:
            return KNOCK[view.taken]  # the last discard was taken, so a knock must follow
        return KNOCK[card] if left <= view.limit else DISCARD[card]
