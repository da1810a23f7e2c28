"""Play two bots against each other, and see who wins.

A bot is beginner, simple, expert, gin-waiter, or a Python file of your own with a function
choose(view) that returns a move. Each set of cards is played twice, with the seats swapped.

  ginlib arena expert simple
  ginlib arena my_bot.py simple --games 1000 --rules oklahoma
"""

import argparse
import json
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ginlib.rules.presets import PRESETS, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import NO_WINNER, Outcome
from ginlib.text.catalogue import say, say_n
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.play.arena import Comparison, Pair

JSON_VERSION = 1
MOST_GAMES = 1_000_000
BAR_WIDTH = 30
WINS = [outcome for outcome in Outcome if outcome not in NO_WINNER]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, names = parser.add_argument, ", ".join([*PRESETS, "eaai"])
    add("bots", metavar="BOT", nargs=2, help="a bot's name, FILE.py or FILE.py:NAME")
    add("--games", metavar="N", type=int, default=200, help="rounded up to even (default: 200)")
    add("--rules", metavar="NAME", default="pagat", help=f"{names} (default: pagat)")
    add("--seed", default="1", help="the same seed deals the same cards (default: 1)")
    add("--jobs", metavar="N", type=int, help="processes to use (default: one for each core)")
    add("--json", action="store_true", help="answer in JSON")


def run(args: argparse.Namespace) -> None:
    from ginlib.play.arena import EAAI, Comparison, pair_seeds
    from ginlib.play.entrants import entrant

    rules = EAAI if args.rules.strip().lower() == "eaai" else rules_of(args.rules)
    if not 1 <= args.games <= MOST_GAMES:
        raise GinError(say("--games must be from 1 to {most}.", most=MOST_GAMES))
    if args.jobs is not None and args.jobs < 1:
        raise GinError(say("--jobs must be 1 or more."))
    for name in args.bots:
        entrant(name)
    seeds = pair_seeds(args.games, args.seed)
    jobs = min(args.jobs or _cores(), _cores(), len(seeds))
    pairs = _with_progress(_play(args.bots, rules, seeds, jobs), len(seeds))
    result = Comparison(tuple(pairs))
    if args.json:
        print(json.dumps(_data(result, args, rules), indent=2))
    else:
        print(*_report(result, *args.bots), sep="\n")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(names: list[str], rules: Rules, seeds: list[str], jobs: int) -> Iterator["Pair"]:
    from multiprocessing import get_context

    play = partial(_play_pair, names, rules)
    if jobs == 1:
        yield from map(play, seeds)
        return
    # Ctrl-C is left to this process, which ends the others as it leaves the block.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, seeds)


def _play_pair(names: list[str], rules: Rules, seed: str) -> "Pair":
    import random

    from ginlib.play.arena import play_pair
    from ginlib.play.entrants import entrant

    first, second = map(entrant, names)
    random.seed(seed)  # so that a pupil's bot that uses `random` repeats too
    return play_pair(first, second, rules, seed)


def _with_progress(pairs: Iterable["Pair"], total: int) -> Iterator["Pair"]:
    if not sys.stderr.isatty():
        yield from pairs
        return
    line = ""
    try:
        for done, pair in enumerate(pairs, start=1):
            line = f"[{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {2 * done}/{2 * total}"
            print("\r" + line, end="", file=sys.stderr, flush=True)
            yield pair
    finally:
        print("\r" + " " * len(line) + "\r", end="", file=sys.stderr, flush=True)


def _report(result: "Comparison", first: str, second: str) -> Iterator[object]:
    share, points, winners = result.games_won(), result.points_a_deal(), result.winners
    yield say(
        "{first} won {won} of {games} games against {second}: {share} "
        "(95% interval {low} to {high}).",
        first=first,
        second=second,
        won=winners.count(0),
        games=len(winners),
        share=f"{share.mean:.1%}",
        low=f"{share.low:.1%}",
        high=f"{share.high:.1%}",
    )
    if share.low <= 0.5 <= share.high:
        yield say("The interval includes 50%, so these games do not show which bot is better.")
    if stopped := winners.count(None):
        yield say_n(
            "{n} game was stopped because nobody reached the target, and counts as half.",
            "{n} games were stopped because nobody reached the target, and count as half.",
            stopped,
        )
    yield say(
        "Points a deal for {first}, over {deals} deals: {mean} ({low} to {high}).",
        first=first,
        deals=len(result.lines),
        **{name: f"{value:+.2f}" for name, value in points._asdict().items()},
    )
    width = max(len(first), len(second))
    yield "\n" + " " * width + "".join(f"{outcome:>10}" for outcome in WINS)
    for name, won in zip((first, second), _deals_won(result), strict=True):
        yield f"{name:{width}}" + "".join(f"{count:10}" for count in won.values())


def _deals_won(result: "Comparison") -> list[dict[Outcome, int]]:
    counts = Counter((line.player, line.outcome) for line in result.lines)
    return [{outcome: counts[player, outcome] for outcome in WINS} for player in (0, 1)]


def _data(result: "Comparison", args: argparse.Namespace, rules: Rules) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "bots": args.bots,
        "rules": rules.values(),
        "seed": args.seed,
        "games": len(result.winners),
        "won": [result.winners.count(player) for player in (0, 1)],
        "share": result.games_won()._asdict(),
        "deals": len(result.lines),
        "points_a_deal": result.points_a_deal()._asdict(),
        "deals_won": _deals_won(result),
    }
