"""What a finished deal is worth to a player: its points, or at a score the chance of the game."""

from collections import Counter
from functools import cache

from ginlib.play.autoplay import play_deal
from ginlib.play.bots import bot
from ginlib.play.puzzles.puzzle import RULES
from ginlib.rules.deal import Deal
from ginlib.rules.presets import rules_of
from ginlib.rules.view import Standing

DEALS = 1000  # against each opponent, to learn how deals end


def points(deal: Deal, seat: int) -> int:
    assert deal.result
    return deal.result.points if deal.result.winner == seat else -deal.result.points


def worth(deal: Deal, seat: int, standing: Standing, opponent: str) -> float:
    won = points(deal, seat)
    if standing == Standing():
        return won
    return 100 * _chance(opponent, standing.own + max(won, 0), standing.opponent + max(-won, 0))


@cache
def _endings(opponent: str) -> list[tuple[int, float]]:
    """The expert's points in a deal that somebody wins, each with its share of such deals."""
    players = [bot("expert"), bot(opponent)]
    found: Counter[int] = Counter()
    for number in range(DEALS):
        seat, deal = number % 2, Deal.shuffled(RULES, f"endings {number}")
        found[points(play_deal(deal, players[::-1] if seat else players), seat)] += 1
    del found[0]
    return [(won, count / found.total()) for won, count in sorted(found.items())]


@cache
def _chance(opponent: str, own: int, other: int) -> float:
    """Of reaching the target first, if the deals still to come end as those did."""
    target = rules_of(RULES).target
    if max(own, other) >= target:
        return float(own >= target)
    chance = 0.0
    for won, share in _endings(opponent):
        after = min(own + max(won, 0), target), min(other + max(-won, 0), target)
        chance += share * _chance(opponent, *after)
    return chance
