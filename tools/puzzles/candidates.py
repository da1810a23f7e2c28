"""Decisions in played deals that are worth a proof. The expert's estimate only picks them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum, log10
from random import Random
from typing import NamedTuple

from ginlib.play.analysis import Analysis, Option, analyse
from ginlib.play.bots import bot
from ginlib.play.coach import reasons as because
from ginlib.play.coach.proved import AGAINST, reasons, score_turns
from ginlib.play.expert.judge import Judge, is_tempting
from ginlib.play.expert.model import fitted
from ginlib.play.position import FULL_STOCK
from ginlib.play.puzzles.puzzle import RULES
from ginlib.play.themes import LAST_CARDS, THEMES
from ginlib.rules.cards import Card
from ginlib.rules.deal import Deal
from ginlib.rules.hand import discards
from ginlib.rules.moves import DEAD_STOCK, DISCARD, TAKE, Move, Phase
from ginlib.rules.referee import may_knock
from ginlib.rules.shuffle import chance
from ginlib.rules.view import Standing, View
from tools.puzzles.proof import MOST_RIGHT

STOCK_SIZES = dict.fromkeys(THEMES, range(LAST_CARDS + 1, FULL_STOCK + 1)) | {
    "keep": range(LAST_CARDS + 1, 25),  # any earlier, luck hides what a kept card is worth
    "end": range(DEAD_STOCK, 7),  # at most two more draws each
}
# By the estimate, in points.
AS_GOOD = 1.0
LEAST_GAP = {"upcard": 7.5, "keep": 13.0, "safe": 7.5, "knock": 6.5, "end": 4.0, "score": 6.0}
MOST_RISK = 0.4  # of an undercut. With more, the reasons for a knock read as reasons against it
TEMPTING = 4  # a discard that leaves more extra deadwood than this tempts nobody
SAFER = 0.25  # the least by which a safe discard's danger is below the trap's


class Candidate(NamedTuple):
    deal: Deal
    analysis: Analysis
    trap: Move


def _starting_score(id: str) -> Standing:
    """Seat 0's. One player is within 10 points of the game, and the other has 45 or more."""
    near, other = 90 + int(10 * chance(f"{id} near")), 45 + int(55 * chance(f"{id} other"))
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
    if view.stock_size not in STOCK_SIZES[theme]:
        return False
    if view.phase is Phase.DRAW:
        return theme in ("upcard", "end") and is_tempting(view)
    if theme == "upcard" or view.phase is not Phase.DISCARD:
        return False
    if may_knock(view):
        return theme not in ("keep", "safe")
    return theme in ("keep", "safe", "end") and _is_far_from_plain(theme, view, move)


def _plain_discard(view: View, but: Move) -> Card:
    """Of the other discards, the highest that leaves the least deadwood."""
    leaves = discards(view.hand, taken=view.taken)
    return min((card for card in reversed(leaves) if card is not but.card), key=leaves.__getitem__)


def _is_far_from_plain(theme: str, view: View, move: Move) -> bool:
    """A quick look, which spares most positions the analysis of every move."""
    assert move.card
    judge, cards = Judge(view, fitted()), (move.card, _plain_discard(view, but=move))
    best, other = (judge.discarding(judge.hand, card) for card in cards)
    return best.value - other.value >= LEAST_GAP[theme]


def _candidate(theme: str, deal: Deal, analysis: Analysis) -> Candidate | None:
    worse = [each for each in analysis.options if each.loss > AS_GOOD]
    if not worse or not _stands_apart(theme, analysis, worse[0]):
        return None
    if any(each.knocks and not each.deadwood for each in analysis.options):  # gin is no puzzle
        return None
    trap = _trap(analysis)
    if trap is None or trap.loss < LEAST_GAP[theme] or not _teaches(theme, analysis, trap):
        return None
    return Candidate(deal, analysis, trap.move)


def _trap(analysis: Analysis) -> Option | None:
    """The wrong move that tempts most, unless none does."""
    view, best = analysis.view, analysis.best
    plain = analysis.option(bot("simple").choose(view))
    if view.phase is Phase.DRAW:
        return None if best.move == plain.move == TAKE else analysis.options[1]
    if best.knocks:
        waiting = (each for each in analysis.options if not each.knocks)
        whole = (each for each in waiting if not because.breaks_meld(view, each))
        return min(whole, key=lambda each: (each.loss, each.deadwood), default=None)
    if plain.knocks:
        return plain
    other = analysis.option(DISCARD[_plain_discard(view, but=best.move)])
    tempts = other.deadwood <= best.deadwood + TEMPTING and not because.breaks_meld(view, other)
    return other if tempts else None


def _stands_apart(theme: str, analysis: Analysis, next_best: Option) -> bool:
    if theme in ("keep", "safe"):  # several discards may be about as good
        losses = [each.loss for each in analysis.options[: MOST_RIGHT + 1]]
        return max(b - a for a, b in pairwise(losses)) >= LEAST_GAP[theme] / 2
    # Two knocks differ by little, but by the same on nearly every guess.
    both_knock = analysis.best.knocks and next_best.knocks
    return next_best.loss >= (2 if both_knock else LEAST_GAP[theme] - 2)


def _teaches(theme: str, analysis: Analysis, trap: Option) -> bool:
    """Whether the theme is what decides, and the reasons speak for the answer."""
    view, best = analysis.view, analysis.best
    if (best.undercut or 0) > MOST_RISK:
        return False
    if theme in ("keep", "safe"):
        drivers = analysis.drivers(best, trap)
        wanted = "outs" if theme == "keep" else "danger"
        if max(drivers, key=drivers.__getitem__, default="") != wanted:
            return False
    if theme == "keep" and len(best.outs) <= len(trap.outs):
        return False
    if theme == "safe":
        assert best.move.card and trap.move.card
        danger = analysis.judge.reading.danger  # as the expert reads it
        safer = danger(trap.move.card) - danger(best.move.card)
        return safer >= SAFER and bool(because.opponent_took(view, trap))
    return theme != "score" or _turns_on_the_score(view, best, trap)


def _turns_on_the_score(view: View, best: Option, trap: Option) -> bool:
    level = analyse(view._replace(standing=Standing()))
    return level.best.knocks != best.knocks and score_turns(view, best.move, trap.move)


def is_explained(view: View, right: Sequence[Move], trap: Move) -> bool:
    """Whether the coach agrees, and has a reason for each right move."""
    agrees = analyse(view, AGAINST).best.move in right
    return agrees and all(reasons(view, move, trap) for move in right)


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
