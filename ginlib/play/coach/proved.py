"""Why a puzzle's answer is right, in the coach's words."""

from ginlib.play.analysis import analyse
from ginlib.play.coach import advice
from ginlib.play.coach import reasons as because
from ginlib.rules.moves import Move
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase


def reasons(view: View, right: Move, wrong: Move) -> list[Phrase]:
    """Without the coach's estimate of the points, since a puzzle has the measured margin."""
    analysis = analyse(view, "person")
    one, other = analysis.option(right), analysis.option(wrong)
    estimate, price = because.points(one, other), because.price(one, other)
    lines = [line for line in advice.reasons(analysis, one, other) if line != estimate]
    return [] if lines == [price] else lines
