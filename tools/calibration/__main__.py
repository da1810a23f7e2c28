"""Checks the coach's stated chances and costs against what happens, on deals that it never saw.

    python -m tools.calibration [--deals 38400] [--seed WORDS] [--jobs N]

It writes docs/coach-calibration.svg and prints the tables of docs/coach.md. It fails if any band
lies outside its 95% interval.

Of some 190 true bands, nine or so would leave an interval made for one band alone. So the
intervals hold for all of them at once. That makes them 1.9 times as wide, so the default is four
times the 9,600 deals that would give one band alone so narrow an interval.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from ginlib.play.expert.undercuts import LEVELS, TYPED
from ginlib.storage.files import write_whole
from tools.calibration.bands import ByTenth, Panels, all_at_once, banded, every_band, overall
from tools.calibration.cases import CHANCES, COSTS, GAIN, MISTYPED, Cost, Found, found
from tools.calibration.plot import plot

PLOT = Path(__file__).resolve().parents[2] / "docs" / "coach-calibration.svg"
AGAINST = (*LEVELS, TYPED)
FEWEST_DEALS = 240


def _of(deals: Sequence[Found], kind: str, against: str) -> list[ByTenth]:
    return [deal.chances[kind, against] for deal in deals if (kind, against) in deal.chances]


def _table(*head: str) -> str:
    return f"\n| {' | '.join(head)} |\n{'|---' * len(head)}|"


def _summary(some: list[ByTenth]) -> str:
    whole = overall(some)
    return f"{whole.stated:.1%} → {whole.happened:.1%}"


def chance_tables(deals: Sequence[Found]) -> Iterator[str]:
    yield _table("Stated → happened", *(f"`{name}`" for name in AGAINST))
    for kind, title in CHANCES.items():
        yield f"| {title} | {' | '.join(_summary(_of(deals, kind, name)) for name in AGAINST)} |"
    for name in LEVELS:
        if some := _of(deals, MISTYPED, name):
            yield f"\n{MISTYPED} by `{name}`: {_summary(some)}"


def band_tables(together: Panels, singly: Panels) -> Iterator[str]:
    count = len(every_band(together))
    for title, panels in (("for all at once", together), ("for that band alone", singly)):
        missing = [(kind, name, band) for kind, name, band in every_band(panels) if band.misses]
        yield f"\n{len(missing)} of {count} bands lie outside the 95% interval {title}."
        if missing:
            yield _table("Band", "Against", "Deals", "Stated", "Happened", "Interval")
        for kind, name, band in missing:
            figures = "{} | {:.1%} | {:.1%} | {:.1%} to {:.1%}".format(*band)
            yield f"| {kind} | `{name}` | {figures} |"


def cost_tables(deals: Sequence[Found]) -> Iterator[str]:
    yield _table("Against", "Deals", "Played otherwise", "Points gained a deal")
    for name in LEVELS:
        costs = (cost for deal in deals if deal.opponent == name for cost in deal.costs)
        some = [cost for cost in costs if cost.kind == GAIN]
        yield f"| `{name}` | {len(some)} | {fmean(c.stated for c in some):.0%} | {_mean(some)} |"
    yield _table("Verdict", "Moves", "Stated cost", "Points lost")
    for kind in COSTS:
        some = [cost for deal in deals for cost in deal.costs if cost.kind == kind]
        yield f"| {kind} | {len(some)} | {fmean(c.stated for c in some):.1f} | {_mean(some)} |"


def _mean(some: Sequence[Cost]) -> str:
    each = [cost.happened for cost in some]
    return f"{fmean(each):.1f} ± {1.96 * stdev(each) / sqrt(len(each)):.1f}"


def report(deals: Sequence[Found], picture: Path) -> bool:
    """Whether every band lies within its interval."""
    cases = {
        title: {name: _of(deals, kind, name) for name in AGAINST} for kind, title in CHANCES.items()
    }
    singly = banded(cases)
    together = banded(cases, all_at_once(len(every_band(singly))))
    print(*chance_tables(deals), *band_tables(together, singly), *cost_tables(deals), sep="\n")
    write_whole(picture, plot(together).encode())
    return not any(band.misses for *_, band in every_band(together))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=38_400)
    parser.add_argument("--seed", default="check the coach again")
    parser.add_argument("--plot", type=Path, default=PLOT)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    args = parser.parse_args()
    if args.deals < FEWEST_DEALS:
        parser.error(f"give at least {FEWEST_DEALS} deals")
    with ProcessPoolExecutor(args.jobs) as pool:
        deals = [*pool.map(partial(found, args.seed), range(args.deals), chunksize=50)]
    if not report(deals, args.plot):
        sys.exit(1)


if __name__ == "__main__":
    main()
