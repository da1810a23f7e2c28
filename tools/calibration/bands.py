"""Stated chances by the tenth, with intervals that allow for one deal giving many cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

FEWEST = 30  # deals in a band, for it to count
ALONE = 1.96  # the standard errors within which one true band lies, 95 times in 100


class Tally(NamedTuple):
    """The sums over one deal's cases."""

    cases: int
    stated: float
    happened: int


ByTenth = dict[int, Tally]


def tallied(cases: Iterable[tuple[float, bool]]) -> ByTenth:
    """By the stated chance, to the nearest 10%."""
    tenths = defaultdict(list)
    for stated, happened in cases:
        tenths[round(stated * 10)].append((1, stated, happened))
    return {tenth: _total(some) for tenth, some in tenths.items()}


def _total(some: Iterable[tuple[int, float, int]]) -> Tally:
    return Tally(*map(sum, zip(*some, strict=True)))


class Band(NamedTuple):
    deals: int
    stated: float
    happened: float
    low: float
    high: float

    @property
    def misses(self) -> bool:
        return not self.low <= self.stated <= self.high


def all_at_once(count: int) -> float:
    """The standard errors within which so many true bands all lie, 95 times in 100 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / count)


def band(deals: Sequence[Tally], z: float = ALONE) -> Band:
    """Wilson's 95% interval, for as many independent cases as would vary as these deals do."""
    total = _total(deals)
    stated, share = total.stated / total.cases, total.happened / total.cases
    errors = [each.happened - each.stated - each.cases * (share - stated) for each in deals]
    variance = fsum(error * error for error in errors) / total.cases**2
    n = share * (1 - share) / variance if variance and 0 < share < 1 else len(deals)
    middle = (share + z * z / (2 * n)) / (1 + z * z / n)
    half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Band(len(deals), stated, share, min(middle - half, share), max(middle + half, share))


def _bands(deals: Sequence[ByTenth], z: float) -> list[Band]:
    tenths = [[deal[tenth] for deal in deals if tenth in deal] for tenth in range(11)]
    return [band(some, z) for some in tenths if len(some) >= FEWEST]


Lines = dict[str, list[Band]]  # by opponent
Panels = dict[str, Lines]  # by the kind of chance


def banded(cases: dict[str, dict[str, list[ByTenth]]], z: float = ALONE) -> Panels:
    return {
        kind: {against: _bands(deals, z) for against, deals in some.items()}
        for kind, some in cases.items()
    }


def every_band(panels: Panels) -> list[tuple[str, str, Band]]:
    return [
        (kind, against, each)
        for kind, lines in panels.items()
        for against, some in lines.items()
        for each in some
    ]


def overall(deals: Sequence[ByTenth]) -> Band:
    return band([_total(deal.values()) for deal in deals if deal])
