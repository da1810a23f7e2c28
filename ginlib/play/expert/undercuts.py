"""The risk of an undercut against one kind of opponent. The expert's own is against a mix."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ginlib.play.expert.model import logistic
from ginlib.play.position import FULL_STOCK
from ginlib.rules.view import DEAD_STOCK
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import Unreadable, excerpt

UNDERCUTS = Path(__file__).with_name("undercuts.json")  # written by tools.fitting.undercuts
LEVELS = ("beginner", "simple", "expert")
TYPED = "typed"  # against the expert, in a position whose history is not known


def lateness(stock_size: int) -> int:
    """The cards gone from the stock, as long as two draws are left to profit from them.

    A slow opponent falls further behind the forecast with every turn. That makes a knock safer, but
    playing on too: with the risk alone corrected, the coach would knock too soon. Against a quick
    opponent it is the other way round.
    """
    return FULL_STOCK - stock_size if stock_size >= DEAD_STOCK + 4 else 0


class Correction(NamedTuple):
    """A straight line through the logarithm of the odds, and what playing on gains besides."""

    shift: float
    slope: float
    patience: float = 0  # points for each unit of `lateness`

    def of(self, outputs: list[float]) -> list[float]:
        """The knocking network's outputs. A win or an undercut keeps its size, at a new chance."""
        odds, won, lost = outputs
        corrected = self.shift + self.slope * odds
        return [
            corrected,
            won * logistic(-corrected) / logistic(-odds),
            lost * logistic(corrected) / logistic(odds),
        ]


@cache
def correction(against: str) -> Correction:
    lines = json.loads(UNDERCUTS.read_text(encoding="utf-8"))
    lines["person"] = lines["expert"]  # taken for a capable player
    if against not in lines:
        raise Unreadable(
            say(
                'There is no bot called "{typed}". Choose one of: {known}.',
                typed=excerpt(against),
                known=Series(tuple(lines)),
            )
        )
    return Correction(*lines[against])
