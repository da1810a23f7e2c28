"""The strongest opponent: it reads the other hand, and plays the move that it values most."""

from ginlib.play.expert.judge import Estimate, Judge, is_tempting
from ginlib.play.expert.model import fitted
from ginlib.play.player import Bot
from ginlib.rules.moves import DRAW, PASS, Move
from ginlib.rules.view import View


class Expert(Bot):
    """It leaves nothing to chance, so its seed makes no difference."""

    def wants_upcard(self, view: View) -> bool:
        return is_tempting(view) and self.best(view).move not in (DRAW, PASS)

    def wants_last_card(self, view: View) -> bool:
        return self.wants_upcard(view)

    def end_turn(self, view: View) -> Move:
        return self.best(view).move

    def best(self, view: View) -> Estimate:
        return max(Judge(view, fitted()).shortlist(), key=lambda estimate: estimate.value)
