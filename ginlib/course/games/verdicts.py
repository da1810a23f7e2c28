"""What the coach's review of one decision comes to: its cost, and its theme."""

from ginlib.course.games.deal import Verdict
from ginlib.play.analysis import Analysis, Option, analyse
from ginlib.play.coach.review import Decision, reviewed
from ginlib.play.themes import LAST_CARDS
from ginlib.rules.view import Phase, Standing


def verdict_on(decision: Decision, against: str) -> Verdict:
    judged = reviewed(decision, against)
    played = judged.played
    theme = theme_of(judged.analysis, played)
    return Verdict(decision.count, round(played.loss, 1), played.is_mistake, theme)


def theme_of(analysis: Analysis, played: Option) -> str:
    """Only a clear mistake is put down to the score or to danger."""
    view, best = analysis.view, analysis.best
    if played.is_mistake and _is_due_to_the_score(analysis, played):
        return "score"
    if view.stock_size <= LAST_CARDS:
        return "end"
    if view.phase is not Phase.DISCARD:
        return "upcard"
    if best.knocks or played.knocks:
        return "knock"
    drivers = analysis.drivers(best, played) if played.is_mistake else {}
    return "safe" if max(drivers, key=drivers.__getitem__, default="") == "danger" else "keep"


def _is_due_to_the_score(analysis: Analysis, played: Option) -> bool:
    """At 0–0 the move would have been no clear mistake, and would have cost under half as much."""
    if analysis.view.standing == Standing():
        return False
    level = analyse(analysis.view._replace(standing=Standing()), analysis.against)
    there = level.option(played.move)
    return not there.is_mistake and there.loss < played.loss / 2
