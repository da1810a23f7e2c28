"""The clear mistakes in a learner's kept deals, as puzzles. The answers are the coach's."""

from collections.abc import Iterable
from dataclasses import dataclass

from ginlib.course.games.deal import KeptDeal, Verdict
from ginlib.course.progress.mistakes import MOVE
from ginlib.play.coach.review import COSTLIEST, Decision, reviewed
from ginlib.rules.moves import Move


@dataclass(frozen=True)
class OwnPuzzle:
    deal: KeptDeal
    decision: Decision
    right: tuple[Move, ...]  # the coach's move, then each that it cannot tell from that one


def clear_mistakes(deals: Iterable[KeptDeal]) -> dict[str, tuple[KeptDeal, Verdict]]:
    """By name: those that each deal's review shows, the costliest last."""
    return {
        f"{MOVE}{deal.id} {each.after}": (deal, each)
        for deal in deals
        for each in sorted(deal.mistakes, key=lambda each: each.loss)[-COSTLIEST:]
    }


def own_puzzle(deal: KeptDeal, verdict: Verdict) -> OwnPuzzle | None:
    """`None` if the coach of this edition finds no clear mistake there."""
    for decision in deal.decisions:
        if decision.count == verdict.after:
            judged = reviewed(decision, deal.opponent)
            if judged.played.is_mistake:
                right = (each.move for each in judged.analysis.options if not each.is_mistake)
                return OwnPuzzle(deal, decision, tuple(right))
    return None
