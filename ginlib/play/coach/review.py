"""A finished deal, decision by decision. Each is judged on what its player could know then."""

from collections.abc import Iterable
from dataclasses import dataclass

from ginlib.play.analysis import Analysis, Option, analyse
from ginlib.rules.match import Match
from ginlib.rules.moves import Move
from ginlib.rules.view import View

COSTLIEST = 3


@dataclass(frozen=True)
class Decision:
    count: int  # of the deal's moves before it
    turn: int  # of this player, from 1
    view: View
    move: Move


@dataclass(frozen=True)
class ReviewedMove:
    decision: Decision
    analysis: Analysis
    played: Option


def decisions(match: Match, player: int) -> list[Decision]:
    """The choices that a player made in the last deal, before the showdown."""
    moves, found, turn, last = match.deal.moves, [], 0, None
    match = match.with_deal(match.deal.after(0))
    for count, move in enumerate(moves):
        turn += match.to_move == player != last
        last, view = match.to_move, match.view(player)
        if view.knocker is None and len(view.legal_moves()) > 1:
            found.append(Decision(count, turn, view, move))
        match = match.play(move)
    return found


def reviewed(decision: Decision, against: str | None = None) -> ReviewedMove:
    analysis = analyse(decision.view, against)
    return ReviewedMove(decision, analysis, analysis.option(decision.move))


def costliest(moves: Iterable[ReviewedMove]) -> list[ReviewedMove]:
    """Only mistakes: a difference within the noise is not one."""
    mistakes = [each for each in moves if each.played.is_mistake]
    return sorted(mistakes, key=lambda each: -each.played.loss)[:COSTLIEST]
