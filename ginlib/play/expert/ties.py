"""Where a tie is no undercut. The networks were fitted to rules under which it is one.

So the share of undercuts that are ties comes off their chance, and scores nothing. The margin
stays, since a tie adds nothing to it. `python -m tools.fitting.ties` counts the shares.
"""

from collections.abc import Sequence
from copy import copy

from ginlib.play.expert.model import Model
from ginlib.play.expert.stakes import Endings

LOW_KNOCK = 2  # few hands are lower still
TIES_ON_A_LOW_KNOCK, TIES_OTHERWISE = 0.47, 0.17


def without_ties(forecast: Sequence[float], left: int | None = None) -> list[float]:
    """`left` is the deadwood of a knock that is being weighed."""
    share = TIES_ON_A_LOW_KNOCK if left is not None and left <= LOW_KNOCK else TIES_OTHERWISE
    chances = Endings(*forecast)
    return list(
        chances._replace(
            undercuts=chances.undercuts * (1 - share), is_undercut=chances.is_undercut * (1 - share)
        )
    )


def playing_on_without_ties(model: Model) -> Model:
    changed = copy(model)
    changed.playing_on = lambda features: without_ties(model.playing_on(features))
    return changed
