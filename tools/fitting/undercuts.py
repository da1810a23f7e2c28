"""Fits the coach's risk of an undercut to each opponent, and writes undercuts.json.

    python -m tools.fitting.undercuts [--deals 12000] [--cache FILE]

It also fits what playing on gains or loses against that opponent, on half as many deals again.
The expert's networks stay as they are. `tools.calibration` checks the result on other seeds.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

from ginlib import Deal, bot
from ginlib.play.autoplay import play_deal
from ginlib.play.expert.judge import Judge
from ginlib.play.expert.model import fitted
from ginlib.play.expert.undercuts import LEVELS, TYPED, UNDERCUTS, Correction, lateness
from ginlib.play.position import position
from ginlib.rules.moves import Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.showdown import Outcome
from ginlib.rules.view import DEAD_STOCK, Phase, View

RULES = ("pagat", "modern", "gra", "oklahoma")


class Knock(NamedTuple):
    against: str
    odds: float  # of an undercut, as the network's logarithm
    undercut: bool


class Wait(NamedTuple):
    lateness: int
    surprise: float  # what playing on gained over knocking, less the forecast of that


def main_facts(view: View) -> dict[str, Any]:
    """What somebody types of a position, besides the hand and the rules."""
    return {
        "stock_size": view.stock_size,
        "taken": view.taken,
        "opponent_took": view.opponent_holds,
        "first_upcard": view.first_upcard,
    }


def as_typed(view: View) -> View:
    return position(view.hand, view.rules, **main_facts(view))


def knocks(number: int) -> Iterator[Knock]:
    """The expert plays one deal. At each turn that allows a knock, its best one is tried."""
    seed, seat = f"undercuts {number}", number % 2
    opponent = LEVELS[number // 2 % len(LEVELS)]
    players = [bot("expert"), bot(opponent, seed)][:: 1 - 2 * seat]
    deal = Deal.shuffled(RULES[number // 6 % len(RULES)], seed)
    while deal.to_move is not None and deal.knocker is None:
        view = deal.view(deal.to_move)
        if deal.to_move == seat and deal.phase is Phase.DISCARD:
            yield from _tried(deal, view, opponent)
        deal = deal.play(players[deal.to_move].choose(view))


def _tried(deal: Deal, view: View, opponent: str) -> Iterator[Knock]:
    cards = [move.card for move in view.legal_moves() if move.verb is Verb.KNOCK]
    if not cards:
        return
    views = {opponent: view} | ({TYPED: as_typed(view)} if opponent == "expert" else {})
    for against, seen in views.items():
        judge = Judge(seen, fitted())
        best = max((judge.knocking(judge.hand, card) for card in cards), key=lambda e: e.value)
        is_gin = best.forecast[0] == 1
        if not is_gin and (result := deal.play(best.move).settle().result):
            odds = judge.model.knocking(best.features)[0]
            yield Knock(against, odds, result.outcome is Outcome.UNDERCUT)


def waits(number: int, opponent: str, line: Correction) -> Iterator[Wait]:
    """At each turn that allows both, the expert knocks, and plays on."""
    seed, seat = f"waiting {number}", number % 2
    players = [bot("expert"), bot(opponent, seed)][:: 1 - 2 * seat]
    deal, turns = Deal.shuffled(RULES[number // 2 % len(RULES)], seed), []
    while deal.to_move is not None and deal.knocker is None:
        view = deal.view(deal.to_move)
        if deal.to_move == seat and may_knock(view):
            turns.append(deal)
        deal = deal.play(players[deal.to_move].choose(view))
    end = deal.settle()
    for turn in turns:
        view = turn.view(seat)
        judge = Judge(view, fitted())
        ranked = sorted(judge.shortlist(), key=lambda each: -each.value)
        knock = next((each for each in ranked if each.move.verb is Verb.KNOCK), None)
        on = next((each for each in ranked if each.move.verb is Verb.DISCARD), None)
        if knock and on and view.stock_size > DEAD_STOCK:
            waited = end if on is ranked[0] else play_deal(turn.play(on.move), players)
            gained = points(waited, seat) - points(turn.play(knock.move).settle(), seat)
            judge.correction = line
            forecast = on.value - judge.knocking(judge.hand, knock.move.card).value
            times = view.rules.multiplier(view.first_upcard)
            yield Wait(lateness(view.stock_size), gained / times - forecast)


def patience(deals: int, opponent: str, line: Correction) -> float:
    """By least squares, through the origin."""
    some = [wait for number in range(deals) for wait in waits(number, opponent, line)]
    return round(sum(x * y for x, y in some) / sum(x * x for x, _ in some), 2)


def points(deal: Deal, seat: int) -> int:
    assert deal.result
    return deal.result.points if deal.result.winner == seat else -deal.result.points


def fit(some: Sequence[Knock]) -> tuple[float, float]:
    """The shift and the slope of a logistic regression, by Newton's method."""
    shift = slope = 0.0
    for _ in range(25):
        by_shift = by_slope = a = b = c = 0.0
        for _, odds, undercut in some:
            risk = 1 / (1 + exp(-shift - slope * odds))
            miss, weight = undercut - risk, risk * (1 - risk)
            by_shift, by_slope = by_shift + miss, by_slope + miss * odds
            a, b, c = a + weight, b + weight * odds, c + weight * odds * odds
        shift += (c * by_shift - b * by_slope) / (a * c - b * b)
        slope += (a * by_slope - b * by_shift) / (a * c - b * b)
    return round(shift, 2), round(slope, 2)


def collect(deals: int, cache: Path | None) -> list[Knock]:
    """The cache has a line for each deal, so a run that was stopped goes on from there."""
    lines = cache.read_text(encoding="utf-8").splitlines() if cache and cache.exists() else []
    for number in range(len(lines), deals):
        lines.append(json.dumps([*knocks(number)]))
        if cache:
            with cache.open("a", encoding="utf-8") as file:
                print(lines[-1], file=file)
    return [Knock(*each) for line in lines[:deals] for each in json.loads(line)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=12_000)
    parser.add_argument("--cache", type=Path, help="keeps the deals' knocks, to fit them again")
    args = parser.parse_args()
    found, numbers = collect(args.deals, args.cache), {}
    for against in (*LEVELS, TYPED):
        some = [knock for knock in found if knock.against == against]
        numbers[against] = Correction(*fit(some))
        print(against, sum(k.undercut for k in some), "undercut of", len(some))
    for against in ("beginner", "expert"):  # the networks practised mostly against `simple`
        line = numbers[against]
        numbers[against] = line._replace(patience=patience(args.deals // 2, against, line))
    numbers[TYPED] = numbers[TYPED]._replace(patience=numbers["expert"].patience)
    UNDERCUTS.write_text(json.dumps(numbers) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
