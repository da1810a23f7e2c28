"""A learner's rating, by Glicko's update with each puzzle's difficulty taken as exact."""

from collections.abc import Iterable
from math import log

from ginlib.course.puzzles.tries import Try

START = 1200
FIRST_DOUBT, LEAST_DOUBT = 250, 70  # deviations. The least keeps the rating able to follow learning
ROUGH_TRIES = 10  # with fewer, the page calls the rating a first guess
_SLOPE = log(10) / 400


def chance(rating: float, difficulty: float) -> float:
    """Of a right answer.

    >>> chance(1500, 1500), round(chance(1500, 1100), 2)
    (0.5, 0.91)
    """
    return 1 / (1 + 10 ** ((difficulty - rating) / 400))


def ratings(tries: Iterable[Try]) -> list[int]:
    """Before the first try, and after each."""
    rating, variance, found = float(START), float(FIRST_DOUBT**2), [START]
    for each in tries:
        expected = chance(rating, each.difficulty)
        variance = max(1 / (1 / variance + _SLOPE**2 * expected * (1 - expected)), LEAST_DOUBT**2)
        rating += _SLOPE * variance * (each.right - expected)
        found.append(round(rating))
    return found
