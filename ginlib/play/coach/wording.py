"""Moves, chances and points, as the coach writes them."""

from ginlib.rules.moves import Move, Verb
from ginlib.text.catalogue import Phrase, say

STEP = 5  # chances are rounded to so many per cent


def percent(share: float | None) -> int:
    return STEP * round((share or 0) * 100 / STEP)


def chance(share: float | None) -> Phrase:
    """
    >>> print(chance(0.31), chance(0.01))
    about 30% under 5%
    """
    rounded = percent(share)
    if rounded == 0:
        return say("under {n}%", n=STEP)
    return say("over {n}%", n=100 - STEP) if rounded == 100 else say("about {n}%", n=rounded)


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


def named(move: Move) -> Phrase:
    """A move, as a label."""
    return {
        Verb.PASS: say("Pass"),
        Verb.TAKE: say("Take"),
        Verb.DRAW: say("Draw"),
        Verb.DISCARD: say("Discard {card}", card=move.card),
        Verb.KNOCK: say("Knock, discarding {card}", card=move.card),
        Verb.BIG_GIN: say("Big gin"),
    }[move.verb]
