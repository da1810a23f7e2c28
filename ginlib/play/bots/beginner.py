"""A forgiving opponent."""

from ginlib.play.bots.simple import Simple
from ginlib.rules.bits import cards_in, left_over, mask_of
from ginlib.rules.moves import DISCARD, Move, Verb
from ginlib.rules.shuffle import chance
from ginlib.rules.view import DEAD_STOCK, View

OVERLOOKS_UPCARD = 0.4
WRONG_DISCARD = 0.5


class Beginner(Simple):
    """Plays as `Simple` does, with a beginner's slips. It never breaks up a meld."""

    def wants_upcard(self, view: View) -> bool:
        return super().wants_upcard(view) and self._luck(view, "upcard") >= OVERLOOKS_UPCARD

    def end_turn(self, view: View) -> Move:
        move = super().end_turn(view)
        if move.verb is not Verb.DISCARD or view.stock_size == DEAD_STOCK:
            return move
        loose = [card for card in cards_in(left_over(mask_of(view.hand))[0]) if card != view.taken]
        if not loose or self._luck(view, "slip") >= WRONG_DISCARD:
            return move
        return DISCARD[loose[int(self._luck(view, "which") * len(loose))]]

    def _luck(self, view: View, about: str) -> float:
        return chance(f"{self.seed} {about} {mask_of(view.hand)} {len(view.history)}")
