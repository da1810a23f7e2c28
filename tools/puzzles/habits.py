"""Ways to answer without looking at the position. None may solve most of a theme."""

from collections.abc import Sequence

from ginlib.play.bots import bot
from ginlib.rules.hand import arrange
from ginlib.rules.moves import DISCARD, DRAW, TAKE, Move, Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.view import View


def habits_solving(view: View, right: Sequence[Move]) -> list[str]:
    """A habit of knocking or waiting is taken to choose the right card too."""
    verbs = {move.verb for move in right}
    waits = Verb.DISCARD in verbs and may_knock(view)
    loose = [DISCARD[card] for card in arrange(view.hand).unmatched if card is not view.taken]
    solves = {
        "simple": bot("simple").choose(view) in right,
        "always take": TAKE in right,
        "always draw": DRAW in right,
        "always knock": Verb.KNOCK in verbs,
        "always wait": waits,
        "always draw and wait": DRAW in right or waits,
        "highest unmatched": any(move in right for move in loose[-1:]),
        "second highest": any(move in right for move in loose[-2:-1]),
        "lowest unmatched": any(move in right for move in loose[:1]),
    }
    return [habit for habit, does in solves.items() if does]
