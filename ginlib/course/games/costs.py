"""The points that clear mistakes give away in a deal, and the theme that costs the most."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from ginlib.course.games.deal import KeptDeal
from ginlib.play.themes import THEMES

FEWEST_DEALS = 10  # before any theme is named
LATEST_DEALS = 40  # so that a mended weakness is forgotten
_WORTH_NAMING = 0.3  # points a deal, at the low end of the interval
_CLEAR_LEAD = 1.3  # standard errors
_USUAL_MISTAKE = 6.0  # points
_Z = 1.96


class Cost(NamedTuple):
    """Points a deal, with a 95% interval."""

    mean: float
    low: float
    high: float


class Weakness(NamedTuple):
    theme: str
    stands_out: bool  # or else another theme may cost as much


def cost(deals: Sequence[KeptDeal], theme: str = "") -> Cost:
    """Of judged deals: in one theme, or in all.

    Most deals cost nothing and a few cost much, so the interval is a gamma distribution's. Its
    upper end allows for one more costly deal, so a clean record is not taken for a certainty.
    """
    losses = _losses(deals, theme)
    total, count = fsum(losses), len(losses)
    variance, one_more = _variance_of_sum(losses), max(*losses, _USUAL_MISTAKE)
    low = _gamma_quantile(total, variance, -_Z) if total else 0
    high = _gamma_quantile(total + one_more, variance + one_more**2, _Z)
    return Cost(total / count, low / count, high / count)


def weakness(deals: Sequence[KeptDeal]) -> Weakness | None:
    """The costliest theme in the latest of these judged deals, if it surely costs something."""
    if len(deals := deals[-LATEST_DEALS:]) < FEWEST_DEALS:
        return None
    losses = {theme: _losses(deals, theme) for theme in THEMES}
    worst, *others = sorted(THEMES, key=lambda theme: -fsum(losses[theme]))
    if cost(deals, worst).low < _WORTH_NAMING:
        return None
    leads = ([a - b for a, b in zip(losses[worst], losses[each], strict=True)] for each in others)
    clear = all(fsum(lead) > _CLEAR_LEAD * sqrt(_variance_of_sum(lead)) for lead in leads)
    return Weakness(worst, clear)


def _losses(deals: Sequence[KeptDeal], theme: str) -> list[float]:
    return [fsum(each.loss for each in d.mistakes if theme in ("", each.theme)) for d in deals]


def _variance_of_sum(values: Sequence[float]) -> float:
    count = len(values)
    if count == 1:
        return values[0] ** 2
    mean = fsum(values) / count
    return fsum((each - mean) ** 2 for each in values) * count / (count - 1)


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = variance / (9 * mean**2)
    return mean * max(1 - spread + z * sqrt(spread), 0) ** 3
