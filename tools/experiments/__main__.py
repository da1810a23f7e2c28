"""Repeats the experiments, and stores their results where the book reads them."""

import argparse
import json
import time
from pathlib import Path
from statistics import StatisticsError

from ginlib.storage.files import write_whole
from tools.experiments import advice, ending, hands, positions, reading
from tools.experiments.habits import OPPONENTS

FOLDER = Path(__file__).parents[2] / "ginlib" / "course" / "measured"
SEED = "book"
# The deals against each opponent, or the samples of each position's hidden cards.
SIZES = {"knock": 6000, "upcard": 3000, "discard": 5000, "danger": 2000, "positions": 800}
SIZES |= {"clues": 2000, "dodging": 6000, "memory": 4500}
SIZES |= {"ending": 30000, "score-moves": 800}
NAMES = ["hands", *SIZES]


def run(name: str, seed: str, size: int | None) -> dict[str, object]:
    command = f"python -m tools.experiments {name}"
    if name == "hands":
        return {"command": command, **hands.counts()}
    size = size or SIZES[name]
    stated = {"command": f"{command} --seed {seed} --size {size}", "seed": seed, "size": size}
    if name in reading.EXPERIMENTS:
        return {**stated, "against": reading.measure(name, f"{seed} {name}", size)}
    if name == "positions":
        return {**stated, "positions": positions.measure_book(seed, size)}
    if name == "score-moves":
        return {**stated, "positions": ending.measure_book(seed, size)}
    if name == "ending":
        stated["late"] = ending.LATE
    experiment = ending.measure if name == "ending" else getattr(advice, name)
    found = {each: experiment(bot, f"{seed} {name}", size) for each, bot in OPPONENTS.items()}
    return {**stated, "against": found}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.experiments", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}; or all")
    parser.add_argument("--seed", default=SEED)
    parser.add_argument("--size", type=int, help="deals against each opponent, 300 or more")
    parser.add_argument("--into", type=Path, default=FOLDER, help="a folder for the results")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in NAMES]:
        parser.error(f"there is no experiment {unknown[0]!r}. Choose from: {', '.join(NAMES)}")
    if given.size is not None and given.size < 300:
        parser.error("with fewer than 300 deals some groups stay empty. Give a larger --size")
    given.into.mkdir(parents=True, exist_ok=True)
    for name in given.names or NAMES:
        start, path = time.process_time(), given.into / f"{name}.json"
        try:
            result = json.dumps(run(name, given.seed, given.size), indent=1)
        except StatisticsError:
            parser.error(f"some groups of {name!r} stayed empty. Give a larger --size")
        write_whole(path, (result + "\n").encode())
        print(f"{path} ({time.process_time() - start:.0f} s of processor time)", flush=True)


if __name__ == "__main__":
    main()
