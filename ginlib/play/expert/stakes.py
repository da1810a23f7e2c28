"""What each way to end a deal is worth, given the rules' bonuses and the score."""

from functools import lru_cache
from math import fsum, sqrt
from typing import NamedTuple

from ginlib.play.expert.model import logistic
from ginlib.rules.view import Standing, View

POINTS_UNIT = 20  # a forecast counts points in twenties, to keep them about the size of a chance
EDGE = 1.25  # how much faster than its opponent the expert expects to score

# Typical differences in deadwood, five equally likely ones for each ending.
_AFTER_GIN, _AFTER_UNDERCUT, _AFTER_KNOCK = (3, 8, 13, 20, 34), (0, 1, 3, 5, 8), (2, 7, 13, 22, 38)


class Endings(NamedTuple):
    """A number for each way that a deal can end: its chance in a forecast, its worth in stakes."""

    gin: float
    undercuts: float
    knock_wins: float
    opponent_gin: float
    is_undercut: float
    opponent_knock_wins: float
    difference_won: float
    difference_lost: float


def plain_stakes(view: View) -> Endings:
    """In points of this deal, before any doubling."""
    return _plain(view.rules.gin_bonus, view.rules.undercut_bonus)


def stakes(view: View) -> Endings:
    """The same, bent by the score: a point beyond the target, for one, is worth nothing."""
    if view.standing == Standing():
        return plain_stakes(view)
    rules = view.rules
    times = rules.multiplier(view.first_upcard)
    needs = [max(rules.target - points, 1) for points in view.standing]
    return _bent(rules.gin_bonus, rules.undercut_bonus, times, *needs)


def _plain(gin: int, undercut: int) -> Endings:
    return Endings(gin, undercut, 0, -gin, -undercut, 0, POINTS_UNIT, -POINTS_UNIT)


@lru_cache(maxsize=8)
def _bent(gin: int, undercut: int, times: int, need: int, other: int) -> Endings:
    now = _chance_of_game(need, other)

    def gain(points: int) -> float:
        won, lost = max(points * times, 0), max(-points * times, 0)
        return _chance_of_game(need - won, other - lost) - now

    per_point = (gain(25) - gain(-25)) / 50
    if per_point < 1e-6:  # the game is as good as decided
        return _plain(gin, undercut)
    worth, slopes = [], []
    for sign in (1, -1):
        low, high = _AFTER_KNOCK[:2], _AFTER_KNOCK[-2:]
        rise = fsum(gain(sign * b) - gain(sign * a) for a, b in zip(low, high, strict=True))
        slope = rise / (sum(high) - sum(low))
        slopes.append(slope * POINTS_UNIT / per_point)
        for bonus, typical in ((gin, _AFTER_GIN), (undercut, _AFTER_UNDERCUT), (0, _AFTER_KNOCK)):
            rest = fsum(gain(sign * (bonus + each)) - slope * each for each in typical)
            worth.append(rest / len(typical) / per_point)
    return Endings(*worth, *slopes)


def _chance_of_game(need: int, other: int) -> float:
    """A race between two players who each score about 25 points when they win a deal."""
    if need <= 0 or other <= 0:
        return float(need <= 0)
    own_wins, other_wins = (need + 18) / 25, (other + 18) / 25
    spread = sqrt(1.3 * (own_wins + EDGE * EDGE * other_wins))
    return logistic(1.7 * (EDGE * other_wins - own_wins) / spread)
