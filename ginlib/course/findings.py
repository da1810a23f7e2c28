"""The stored results of the experiments, and what may be concluded from them."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).with_name("measured")
OPPONENTS = ("simple", "gin-waiter")
INTERVAL = 1.96  # standard errors to each side of a 95% interval
CLEAR = 3  # standard errors that advice needs: the book makes dozens of comparisons


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard error
    n: int

    @property
    def margin(self) -> float:
        return INTERVAL * self.error

    def sign(self, errors: float = CLEAR) -> int:
        """1 or -1 if it lies clearly on that side of zero, else 0."""
        return (self.mean > errors * self.error) - (self.mean < -errors * self.error)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference from an estimate that was made on other deals."""
        error = (self.error**2 + other.error**2) ** 0.5
        return Estimate(self.mean - other.mean, error, self.n + other.n)


@cache
def stored(experiment: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads((FOLDER / f"{experiment}.json").read_bytes())
    return result


def found(experiment: str, figure: str, against: Iterable[str] = OPPONENTS) -> tuple[Estimate, ...]:
    """One figure, against each opponent."""
    return tuple(Estimate(**stored(experiment)["against"][each][figure]) for each in against)


def agreed(estimates: Iterable[Estimate], errors: float = CLEAR) -> int:
    """The sign that all of them clearly have, else 0.

    >>> agreed([Estimate(2, 0.5, 100), Estimate(4, 1, 100)]), agreed([Estimate(2, 1, 100)])
    (1, 0)
    """
    signs = {estimate.sign(errors) for estimate in estimates}
    return signs.pop() if len(signs) == 1 else 0
