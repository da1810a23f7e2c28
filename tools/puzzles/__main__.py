"""Finds puzzles until a theme has enough, or checks those that there are."""

import argparse
from pathlib import Path

from ginlib.play.puzzles import THEMES, puzzles
from ginlib.play.puzzles.puzzle import PROVED
from tools.puzzles import checks, finding


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    find = commands.add_parser("find", help="add to a theme's file")
    find.add_argument("theme", choices=THEMES)
    find.add_argument("count", type=int, help="how many it should hold")
    find.add_argument("--into", type=Path, default=PROVED, help="a folder for the files")
    check = commands.add_parser("check", help="play a sample out again, on new guesses")
    check.add_argument("--seed", default="check")
    check.add_argument("--sample", type=int, default=50)
    given = parser.parse_args()
    if given.command == "find":
        given.into.mkdir(parents=True, exist_ok=True)
        finding.find(given.theme, given.count, given.into / f"{given.theme}.jsonl")
    else:
        for line in checks.report(puzzles(), given.seed, given.sample):
            print(line, flush=True)


if __name__ == "__main__":
    main()
