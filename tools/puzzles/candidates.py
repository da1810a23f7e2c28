"""Decisions in played deals that are worth a proof. The expert's estimate only picks them."""

from collections.abc import Iterator
from itertools import pairwise
from math import fsum, log10
from random import Random
from typing import NamedTuple

from ginlib.play.analysis import Analysis, Option, analyse
from ginlib.play.bots import bot
from ginlib.play.expert.judge import Judge, is_tempting
from ginlib.play.expert.model import fitted
from ginlib.play.puzzles.puzzle import RULES
from ginlib.play.puzzles.reasons import reasons
from ginlib.play.themes import LAST_CARDS
from ginlib.rules.deal import Deal
from ginlib.rules.moves import TAKE, Move, Phase
from ginlib.rules.referee import may_knock
from ginlib.rules.shuffle import chance
from ginlib.rules.view import Standing, View
from tools.puzzles.proof import MOST_RIGHT

MID_DEAL = 21  # any earlier, luck hides what a kept card is worth
AS_GOOD = 1.0  # by the estimate, in points
LEAST_GAP = {"upcard": 7.5, "keep": 13.0, "safe": 7.5, "knock": 6.5, "end": 6.0, "score": 6.0}


class Candidate(NamedTuple):
    deal: Deal
    analysis: Analysis
    trap: Move
    answer: str  # the habit that would solve it


def _starting_score(id: str) -> Standing:
    """Seat 0's. One player is within 20 points of the game, and the other is past half way."""
    near, other = 80 + int(20 * chance(f"{id} near")), 55 + int(45 * chance(f"{id} other"))
    return Standing(near, other) if chance(f"{id} who") < 0.5 else Standing(other, near)


def candidates(theme: str, id: str) -> Iterator[Candidate]:
    """In one deal between two experts."""
    score = _starting_score(id) if theme == "score" else Standing()
    deal, expert = Deal.shuffled(RULES, id), bot("expert")
    while (seat := deal.to_move) is not None and deal.knocker is None:
        view = deal.view(seat)._replace(standing=Standing(*score[::-1]) if seat else score)
        move = expert.choose(view)
        if _is_about(theme, view, move) and (found := _candidate(theme, deal, analyse(view))):
            yield found
        deal = deal.play(move)


def _is_about(theme: str, view: View, move: Move) -> bool:
    if (theme == "end") != (view.stock_size <= LAST_CARDS):
        return False
    if theme == "keep" and view.stock_size > MID_DEAL:
        return False
    if view.phase is Phase.DRAW:
        return theme in ("upcard", "end") and is_tempting(view)
    if theme == "upcard" or view.phase is not Phase.DISCARD:
        return False
    if may_knock(view):
        return theme not in ("keep", "safe")
    return theme in ("keep", "safe", "end") and _is_far_from_simple(theme, view, move)


def _is_far_from_simple(theme: str, view: View, move: Move) -> bool:
    """A quick look, which spares most positions the analysis of every move."""
    plain = bot("simple").choose(view)
    if plain == move or plain.card is None or move.card is None:
        return False
    judge = Judge(view, fitted())
    best, other = (judge.discarding(judge.hand, card) for card in (move.card, plain.card))
    return best.value - other.value >= LEAST_GAP[theme]


def _candidate(theme: str, deal: Deal, analysis: Analysis) -> Candidate | None:
    view, best = analysis.view, analysis.best
    worse = [each for each in analysis.options if each.loss > AS_GOOD]
    if not worse or not _stands_apart(theme, analysis, worse[0]):
        return None
    if any(each.knocks and not each.deadwood for each in analysis.options):  # gin is no puzzle
        return None
    plain = bot("simple").choose(view)
    tempting = [each for each in worse if each.move == plain]
    if view.phase is Phase.DRAW:
        trap, answer = worse[0], "take" if best.move == TAKE else "draw"
        if best.move == TAKE and not tempting:
            return None
    elif best.knocks:
        if (waiting := _first(analysis, knocks=False)) not in worse:
            return None
        trap, answer = waiting, "knock"
    elif tempting:
        trap, answer = tempting[0], "wait" if may_knock(view) else "discard"
    else:
        return None
    if trap.loss < LEAST_GAP[theme] or not _teaches(theme, analysis, trap):
        return None
    return Candidate(deal, analysis, trap.move, answer)


def _stands_apart(theme: str, analysis: Analysis, next_best: Option) -> bool:
    if theme in ("keep", "safe"):  # several discards may be about as good
        losses = [each.loss for each in analysis.options[: MOST_RIGHT + 1]]
        return max(b - a for a, b in pairwise(losses)) >= LEAST_GAP[theme] / 2
    # Two knocks differ by little, but by the same on nearly every guess.
    both_knock = analysis.best.knocks and next_best.knocks
    return next_best.loss >= (2 if both_knock else LEAST_GAP[theme] - 2)


def _first(analysis: Analysis, *, knocks: bool) -> Option:
    return next(each for each in analysis.options if each.knocks == knocks)


def _teaches(theme: str, analysis: Analysis, trap: Option) -> bool:
    view, best = analysis.view, analysis.best
    if theme in ("keep", "safe"):
        drivers = analysis.drivers(best, trap)
        wanted = "outs" if theme == "keep" else "danger"
        if max(drivers, key=drivers.__getitem__, default="") != wanted:
            return False
    if theme == "score":  # at 0–0 the other choice would be right, or far less wrong
        level = analyse(view._replace(standing=Standing()))
        if level.option(trap.move).loss - level.option(best.move).loss > trap.loss / 2:
            return False
    return bool(reasons(view, best.move, trap.move))


def difficulty(analysis: Analysis, right: list[Move], id: str) -> int:
    """The rating of a player who would solve it half the time, if the panel's is 1,500.

    The panel is `beginner`, `simple`, and experts that misjudge each move by up to 10 or 20 points.
    """
    view, luck, tries = analysis.view, Random(id), 200

    def misjudging(by: float) -> Move:
        return min(analysis.options, key=lambda each: each.loss + by * (2 * luck.random() - 1)).move

    shares = [
        sum(bot("beginner", seed).choose(view) in right for seed in range(tries)) / tries,
        float(bot("simple").choose(view) in right),
        *(sum(misjudging(by) in right for _ in range(tries)) / tries for by in (10, 20)),
    ]
    solved = min(max(fsum(shares) / len(shares), 0.03), 0.97)
    return 10 * round((1500 + 400 * log10((1 - solved) / solved)) / 10)
