"""Fits the chances that the coach states to each opponent, and writes chances.json.

    python -m tools.fitting.chances [--deals 288000] [--cache FOLDER] [--jobs N]

No move depends on them. `tools.calibration` checks the result on other seeds.
"""

import argparse
import json
import pickle
from array import array
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from ginlib.play.expert.chances import CHANCES, Fit, of_danger, of_gin, of_holding, of_undercut
from ginlib.play.expert.model import fitted
from ginlib.play.expert.reading import Evidence, Reading
from ginlib.rules.bits import cards_in, meld_makers
from ginlib.storage.files import write_whole
from tools.fitting.coached import Turn, asked, coached
from tools.fitting.networks import Array, sigmoid

SEED, BATCH, FEWEST_DEALS = "fit chances", 240, 960
HANDS_READ = 0.2  # the share of turns whose unseen cards count: one turn is much like the next
BEND_PRIOR = 20


def _every(step: float, low: float, high: float) -> list[float]:
    return [low + step * place for place in range(round((high - low) / step) + 1)]


# The prior and the knots. Gin's cases are worth the least, since a deal's turns share one ending.
SHAPES: dict[str, tuple[float, list[float]]] = {
    "holds": (20, [-3, *_every(0.25, -2.5, 0), *_every(0.5, 0.5, 3)]),
    "danger": (20, [-3, *_every(0.5, -2, 3)]),
    "waiting": (100, _every(1, -3, 2)),
    "gin": (100, _every(1, -3, 2)),
    "undercut": (1, _every(1, -3, 1)),
}


class Cases:
    """Of one chance against one opponent."""

    def __init__(self) -> None:
        self.figures, self.happened = array("f"), array("b")
        self.hands: list[int] = []  # where each begins, for cases that are the cards of a hand

    def add(self, figures: Sequence[float], happened: object) -> None:
        self.figures.extend(figures)
        self.happened.append(bool(happened))

    def extend(self, more: "Cases") -> None:
        self.hands += [len(self.happened) + start for start in more.hands]
        self.figures += more.figures
        self.happened += more.happened


Table = dict[tuple[str, str], Cases]  # by opponent and kind


def played(cache: Path | None, first: int) -> list[list[Turn]]:
    """A batch of deals. The cache has a file for each, so a stopped run goes on from there."""
    kept = cache / f"{first}.pickle" if cache else None
    if kept and kept.exists():
        batch: list[list[Turn]] = pickle.loads(kept.read_bytes())
        return batch
    batch = [coached(SEED, number).turns for number in range(first, first + BATCH)]
    if kept:
        write_whole(kept, pickle.dumps(batch))
    return batch


def tabulate(cache: Path | None, first: int) -> Table:
    table: Table = defaultdict(Cases)
    luck = Random(f"{SEED} {first} asked")
    for turn in chain.from_iterable(played(cache, first)):
        for each in asked(turn, luck):
            _note(table, each, read=luck.random() < HANDS_READ)
    return table


def _note(table: Table, turn: Turn, *, read: bool) -> None:
    cases = {kind: table[turn.against, kind] for kind in SHAPES}
    if turn.on:
        cases["waiting" if turn.knock else "gin"].add(of_gin(turn.on), turn.gin)
    if turn.knock:
        cases["undercut"].add(of_undercut(turn.knock), turn.undercut)
    if not (read or turn.discards):
        return
    reading, melds = Reading(Evidence(turn.view), fitted()), meld_makers(turn.other)
    for card in turn.discards:
        if 0 < reading.danger(card) < 1:
            cases["danger"].add(of_danger(reading, card), card.bit & melds)
    if read and reading.evidence.hidden:
        cases["holds"].hands.append(len(cases["holds"].happened))
        unseen = cards_in(reading.evidence.unseen)
        for card, figures in zip(unseen, of_holding(reading, unseen), strict=True):
            cases["holds"].add(figures, card.bit & turn.other)


def regress(
    rows: Array, happened: Array, prior: Array, hands: Sequence[int], weights: Array
) -> Array:
    """Logistic regression by Newton's method, from these weights. `prior` pulls each towards 0."""
    for _ in range(25):
        chance = sigmoid(_odds(rows, weights, happened, hands)).astype(rows.dtype)
        spread = chance * (1 - chance)
        scaled = rows * spread[:, None]
        curve = (scaled.T @ rows).astype(float)
        if hands:  # what a hand's cards have in common is lost in its shift
            sums = np.add.reduceat(scaled, hands).astype(float)
            curve -= (sums / np.add.reduceat(spread, hands)[:, None]).T @ sums
        step = np.linalg.solve(curve + np.diag(prior), (happened - chance) @ rows - prior * weights)
        weights = weights + step
        if np.abs(step).max() < 0.005:
            return weights
    raise ArithmeticError("The regression did not settle. Fit it to more deals.")


def _odds(rows: Array, weights: Array, happened: Array, hands: Sequence[int]) -> Array:
    """A hand's log odds are shifted until the chances add up, as in `Chances.holds`."""
    odds: Array = rows @ weights.astype(rows.dtype)
    for _ in range(8 if hands else 0):
        chance = sigmoid(odds)
        short, spread = (np.add.reduceat(x, hands) for x in (happened - chance, chance - chance**2))
        odds += np.repeat(np.clip(short / spread, -1, 1), np.diff([*hands, len(odds)]))
    return odds


def fit(cases: Cases, prior: float, knots: list[float]) -> Fit:
    happened, hands = np.array(cases.happened, np.float32), cases.hands
    rows = np.frombuffer(cases.figures, np.float32).reshape(len(happened), -1)
    priors = np.full(rows.shape[1], prior)
    priors[:3] = 1  # the expert's own chance needs no holding back
    weights = regress(rows, happened, priors, hands, np.zeros(len(priors)))
    # The bends are much alike, so 32 bits would not tell them apart over millions of cases.
    odds = _odds(rows, weights, happened, hands).astype(float)
    terms = np.array([odds * 0 + 1, odds, *(np.maximum(odds - knot, 0) for knot in knots)]).T
    unbent = np.array([0, 1, *[0] * len(knots)], float)
    bends = regress(terms, happened, np.array([1, 1, *[BEND_PRIOR] * len(knots)]), hands, unbent)
    return Fit(np.round(weights, 3).tolist(), knots, np.round(bends, 3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=288_000)
    parser.add_argument("--cache", type=Path, help="keeps the deals' turns, to fit them again")
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    args = parser.parse_args()
    if args.deals < FEWEST_DEALS:
        parser.error(f"give at least {FEWEST_DEALS} deals")
    if args.cache:
        args.cache.mkdir(parents=True, exist_ok=True)
    table: Table = defaultdict(Cases)
    with ProcessPoolExecutor(args.jobs) as pool:
        for batch in pool.map(partial(tabulate, args.cache), range(0, args.deals, BATCH)):
            for key, cases in batch.items():
                table[key].extend(cases)
    numbers: dict[str, dict[str, Fit]] = defaultdict(dict)
    for (against, kind), cases in table.items():
        numbers[against][kind] = fit(cases, *SHAPES[kind])
    CHANCES.write_text(json.dumps(numbers, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
