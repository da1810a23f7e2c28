"""What a computer player is, and what all of ours have in common."""

from abc import ABC, abstractmethod
from typing import Protocol

from ginlib.rules.laying_out import best_laying_out
from ginlib.rules.moves import DRAW, PASS, TAKE, Move
from ginlib.rules.referee import check_view, why_illegal
from ginlib.rules.shuffle import Seed
from ginlib.rules.view import Phase, View
from ginlib.text.errors import AgainstTheRules


class Player(Protocol):
    def choose(self, view: View) -> Move | str: ...


class Bot(ABC):
    """A player that remembers nothing: its move follows from its seed and the view alone.

    So a game that is reloaded, or played again from some move, goes on just as it would have.
    """

    def __init__(self, seed: Seed = 0) -> None:
        self.seed = seed

    @abstractmethod
    def wants_upcard(self, view: View) -> bool: ...

    @abstractmethod
    def end_turn(self, view: View) -> Move:
        """With 11 cards: a discard, a knock or big gin."""

    def choose(self, view: View) -> Move:
        check_view(view)
        if view.seat != view.to_move and (reason := why_illegal(view, PASS)):
            raise AgainstTheRules(reason)
        phase = view.phase
        if phase is Phase.DISCARD:
            return self.end_turn(view)
        if phase is Phase.DRAW:
            return TAKE if self.wants_upcard(view) else DRAW
        if phase is Phase.OFFER:
            return TAKE if self.wants_upcard(view) else PASS
        if phase is Phase.FIRST_DRAW:
            return DRAW
        if phase is Phase.LAST_OFFER:
            return TAKE if not why_illegal(view, TAKE) and self.wants_last_card(view) else PASS
        return best_laying_out(view)[0]

    def wants_last_card(self, view: View) -> bool:
        """Under the 50th-card rule: whether to take the upcard and knock, given that it may."""
        return True
