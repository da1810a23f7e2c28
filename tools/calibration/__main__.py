"""Checks the coach's stated chances and costs against what happens, on deals that it never saw.

    python -m tools.calibration [--deals 9600] [--seed WORDS] [--jobs N]

It writes docs/coach-calibration.svg and prints the tables of docs/coach.md.
"""

import argparse
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from ginlib.play.expert.undercuts import LEVELS, TYPED
from ginlib.storage.files import write_whole
from tools.calibration.bands import ByTenth, all_at_once, bands, overall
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
    whole, each = overall(some), bands(some)
    within = sum(not band.misses for band in each)
    return f"{whole.stated:.1%} → {whole.happened:.1%} ({within}/{len(each)})"


def chance_tables(deals: Sequence[Found]) -> Iterator[str]:
    yield _table("Stated → happened (bands within)", *(f"`{name}`" for name in AGAINST))
    for kind, title in CHANCES.items():
        yield f"| {title} | {' | '.join(_summary(_of(deals, kind, name)) for name in AGAINST)} |"
    for name in LEVELS:
        if some := _of(deals, MISTYPED, name):
            yield f"\n{MISTYPED} by `{name}`: {_summary(some)}"
    groups = {(kind, name): _of(deals, kind, name) for kind in CHANCES for name in AGAINST}
    count = sum(len(bands(some)) for some in groups.values())
    z = all_at_once(count)
    outside = [key for key, some in groups.items() for band in bands(some, z) if band.misses]
    yield f"\nOutside the intervals that hold for all {count} bands at once: {outside}"
    yield _table("Band that misses", "Against", "Deals", "Stated", "Happened", "95% interval")
    for kind, title in CHANCES.items():
        for name in AGAINST:
            for band in bands(_of(deals, kind, name)):
                if band.misses:
                    figures = "{} | {:.1%} | {:.1%} | {:.1%} to {:.1%}".format(*band)
                    yield f"| {title} | `{name}` | {figures} |"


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


def report(deals: Sequence[Found], picture: Path) -> None:
    print(*chance_tables(deals), *cost_tables(deals), sep="\n")
    panels = {
        title: {name: bands(_of(deals, kind, name)) for name in AGAINST}
        for kind, title in CHANCES.items()
    }
    write_whole(picture, plot(panels).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=9600)
    parser.add_argument("--seed", default="check chances")
    parser.add_argument("--plot", type=Path, default=PLOT)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    args = parser.parse_args()
    if args.deals < FEWEST_DEALS:
        parser.error(f"give at least {FEWEST_DEALS} deals")
    with ProcessPoolExecutor(args.jobs) as pool:
        deals = [*pool.map(partial(found, args.seed), range(args.deals), chunksize=50)]
    report(deals, args.plot)


if __name__ == "__main__":
    main()
