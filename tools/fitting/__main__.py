"""Fit the expert from nothing: first its clues, then rounds of practice and learning."""

import argparse
import json
import pickle
import time
from pathlib import Path
from typing import Any

import numpy as np

from ginlib.play.expert.model import FITTED, Model
from tools.fitting.checks import fit_noise, report
from tools.fitting.clues import fit_clues
from tools.fitting.practice import Experience, practise
from tools.fitting.values import Learner

SEED = 1
CLUE_DEALS, TEST_DEALS = 6000, 2000
# For each round: deals to play, noise in points on each option, epochs, and the learning rate.
ROUNDS = [
    (3000, 1.5, 12, 2e-3),
    (5000, 0.7, 12, 2e-3),
    (8000, 0.5, 12, 2e-3),
    (14000, 0.5, 12, 1.5e-3),
    (4000, 0.4, 14, 1e-3),
]


def _clues(keep: Path | None) -> dict[str, Any]:
    if keep and (keep / "clues.json").exists():
        return dict(json.loads((keep / "clues.json").read_text(encoding="utf-8")))
    numbers = fit_clues(CLUE_DEALS, np.random.default_rng(SEED))
    if keep:
        (keep / "clues.json").write_text(json.dumps(numbers), encoding="utf-8")
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fitting", description=__doc__)
    parser.add_argument("--out", type=Path, default=FITTED)
    parser.add_argument("--keep", type=Path, help="a folder to save each round in, and resume from")
    args = parser.parse_args()
    rng = np.random.default_rng(SEED)
    numbers: dict[str, Any] = {}
    seen: Experience | None = None
    learner: Learner | None = None
    for number, (deals, daring, epochs, rate) in enumerate(ROUNDS):
        saved = args.keep / f"round-{number}.pickle" if args.keep else None
        if saved and saved.exists():
            numbers, seen, learner, rng = pickle.loads(saved.read_bytes())
            continue
        numbers = numbers or _clues(args.keep)
        new = practise(Model(numbers), deals, f"fit {SEED} {number}", daring, novice=number == 0)
        points = (new.ends * new.stakes)[new.last].astype(float).sum(1).mean()
        seen = seen + new if seen else new
        learner = learner or Learner(seen, rng)
        learner.learn(seen, epochs, rate)
        numbers |= {
            "playing_on": learner.playing_on.stored(),
            "knocking": learner.knocking.stored(),
        }
        print(f"Round {number}: {points:+.2f} points a deal, {time.process_time():.0f} s")
        if saved:
            saved.write_bytes(pickle.dumps((numbers, seen, learner, rng)))
    assert seen and learner
    numbers["noise"] = fit_noise(seen, learner, rng)
    args.out.write_text(json.dumps(numbers, separators=(",", ":")) + "\n", encoding="utf-8")
    report(practise(Model(numbers), TEST_DEALS, f"test {SEED}", 0.4, novice=False), learner)


if __name__ == "__main__":
    main()
