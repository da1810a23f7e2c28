"""Fits the chances that the coach states to each opponent, and writes chances.json.

    python -m tools.fitting.chances [--deals 28800] [--cache FOLDER]

No move depends on them. `tools.calibration` checks the result on other seeds.
"""

import argparse
import json
import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from ginlib.play.expert.chances import CHANCES, Fit, of_danger, of_gin, of_holding
from ginlib.play.expert.model import fitted
from ginlib.play.expert.reading import Evidence, Reading
from ginlib.rules.bits import cards_in, meld_makers
from tools.fitting.coached import Turn, coached, typed
from tools.fitting.networks import Array, sigmoid

SEED, BATCH = "fit chances", 240
HANDS_READ = 0.2  # the share of turns whose unseen cards count: one turn is much like the next
FOLDS, BEND_PRIOR = 4, 20
# The prior and the knots. Gin's cases are worth the least, since a deal's turns share one ending.
SHAPES: dict[str, tuple[float, list[float]]] = {
    "holds": (20, [-3, *(quarter / 4 for quarter in range(-10, 1)), 0.5, 1]),
    "danger": (20, [-3, -2, -1, 0, 1, 2]),
    "waiting": (100, [-2, -1, 0]),
    "gin": (100, [-2, -1, 0, 1]),
}


class Cases:
    """Of one chance against one opponent."""

    def __init__(self) -> None:
        self.figures, self.happened, self.deals = array("f"), array("b"), array("i")
        self.hands: list[int] = []  # where each begins, for cases that are the cards of a hand

    def add(self, deal: int, figures: Sequence[float], happened: object) -> None:
        self.figures.extend(figures)
        self.happened.append(bool(happened))
        self.deals.append(deal)


def collect(deals: int, cache: Path | None) -> Iterator[list[Turn]]:
    """The cache has a file for each batch of deals, so a stopped run goes on from there."""
    for first in range(0, deals, BATCH):
        kept = cache / f"{first}.pickle" if cache else None
        if kept and kept.exists():
            yield from pickle.loads(kept.read_bytes())
            continue
        batch = [coached(SEED, number).turns for number in range(first, first + BATCH)]
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(batch))
        yield from batch


def tabulate(deals: Iterator[list[Turn]]) -> dict[str, dict[str, Cases]]:
    found: dict[str, dict[str, Cases]] = defaultdict(lambda: defaultdict(Cases))
    luck = Random(SEED)
    for number, turns in enumerate(deals):
        again = [
            typed(turn, in_full=luck.random() < 0.5)
            for turn in turns
            if turn.against == "expert" and (turn.knock or luck.random() < 0.4)
        ]
        for turn in turns + again:
            _note(found[turn.against], number, turn, read=luck.random() < HANDS_READ)
    return found


def _note(cases: dict[str, Cases], deal: int, turn: Turn, *, read: bool) -> None:
    if turn.on:
        cases["waiting" if turn.knock else "gin"].add(deal, of_gin(turn.on), turn.gin)
    if not (read or turn.discards):
        return
    reading, melds = Reading(Evidence(turn.view), fitted()), meld_makers(turn.other)
    for card in turn.discards:
        if 0 < reading.danger(card) < 1:
            cases["danger"].add(deal, of_danger(reading, card), card.bit & melds)
    if read and reading.evidence.hidden:
        cases["holds"].hands.append(len(cases["holds"].deals))
        unseen = cards_in(reading.evidence.unseen)
        for card, figures in zip(unseen, of_holding(reading, unseen), strict=True):
            cases["holds"].add(deal, figures, card.bit & turn.other)


def regress(rows: Array, happened: Array, prior: Array, hands: Sequence[int] = ()) -> Array:
    """Logistic regression by Newton's method. `prior` pulls each weight towards 0."""
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        chance = sigmoid(_odds(rows, weights, happened, hands)).astype(np.float32)
        spread = chance * (1 - chance)
        scaled = rows * spread[:, None]
        curve = (scaled.T @ rows).astype(float)
        if hands:  # what a hand's cards have in common is lost in its shift
            sums = np.add.reduceat(scaled, hands).astype(float)
            curve -= (sums / np.add.reduceat(spread, hands)[:, None]).T @ sums
        step = np.linalg.solve(curve + np.diag(prior), (happened - chance) @ rows - prior * weights)
        weights += step
        if np.abs(step).max() < 0.005:
            return weights
    raise ArithmeticError("The regression did not settle. Fit it to more deals.")


def _odds(rows: Array, weights: Array, happened: Array, hands: Sequence[int]) -> Array:
    """A hand's log odds are shifted until the chances add up, as in `Chances.holds`."""
    odds: Array = rows @ weights.astype(np.float32)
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
    weights = regress(rows, happened, priors, hands)
    odds = _odds(rows, weights, happened, hands)
    # A fit is too sure of its own deals, so the bends come from deals that it did not see. With
    # every card of a hand a case, there are too many for that to matter.
    folds = np.array(cases.deals) // BATCH % FOLDS
    for fold in range(0 if hands else FOLDS):
        rest = folds != fold
        odds[~rest] = rows[~rest] @ regress(rows[rest], happened[rest], priors)
    terms = np.array([odds * 0 + 1, odds, *(np.maximum(odds - knot, 0) for knot in knots)]).T
    bends = regress(terms, happened, np.array([1, 1, *[BEND_PRIOR] * len(knots)]), hands)
    return Fit(np.round(weights, 3).tolist(), knots, np.round(bends, 3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=28_800)
    parser.add_argument("--cache", type=Path, help="keeps the deals' turns, to fit them again")
    args = parser.parse_args()
    if args.deals < FOLDS * BATCH:
        parser.error(f"give at least {FOLDS * BATCH} deals")
    numbers = {
        against: {kind: fit(cases[kind], *shape) for kind, shape in SHAPES.items()}
        for against, cases in tabulate(collect(args.deals, args.cache)).items()
    }
    CHANCES.write_text(json.dumps(numbers, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
