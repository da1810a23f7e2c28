"""What the coach stated in one deal, and what happened."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ginlib import bot
from ginlib.play.analysis import analyse
from ginlib.play.autoplay import play_deal
from ginlib.play.expert.chances import Chances
from ginlib.play.expert.model import fitted
from ginlib.play.expert.reading import Evidence, Reading
from ginlib.rules.bits import meld_makers
from ginlib.rules.view import Standing
from tools.calibration.bands import ByTenth, tallied
from tools.fitting.coached import Coach, Played, Turn, asked, coached, typed
from tools.fitting.undercuts import points

CHANCES = {
    "holds": "An unseen card is in the other hand",
    "danger": "A discard melds for the opponent",
    "waiting": "Gin, by playing on instead of a knock",
    "gin": "Gin, from any other turn",
    "undercut": "A knock is undercut",
}
COSTS = ("Within the noise", "Mistake under 5 points", "Larger mistake")
GAIN = "Points gained by knowing the opponent"
MISTYPED = "A typed knock is undercut"  # by an opponent whom the advisor takes for the expert


class Cost(NamedTuple):
    kind: str
    stated: float
    happened: float


class Found(NamedTuple):
    opponent: str
    chances: dict[tuple[str, str], ByTenth]  # by kind, and whom they were stated against
    costs: list[Cost]


def found(seed: str, number: int) -> Found:
    played, luck = coached(seed, number), Random(f"{seed} {number} asked")
    cases, costs = defaultdict(list), []
    for turn in played.turns:
        if played.opponent != "expert" and turn.knock:
            mistyped = typed(replace(turn, discards=[], on=None), in_full=False)
            for _, risk, undercut in stated_at(mistyped, read=False):
                cases[MISTYPED, played.opponent].append((risk, undercut))
        for each in asked(turn, luck):
            for kind, stated, happened in stated_at(each, read=luck.random() < 0.3):
                cases[kind, each.against].append((stated, happened))
    if played.standing == Standing():  # where a move's value is in points
        costs = [_gain(played), *_cost(played, luck)]
    return Found(played.opponent, {key: tallied(some) for key, some in cases.items()}, costs)


def stated_at(turn: Turn, *, read: bool) -> Iterator[tuple[str, float, bool]]:
    """As `analyse` gives them, without its work on every other move."""
    reading = Reading(Evidence(turn.view), fitted())
    chances = Chances(turn.view, reading, turn.against, waiting=bool(turn.knock))
    for card, chance in chances.holds().items() if read else ():
        yield "holds", chance, card.bit & turn.other != 0
    for card in turn.discards:
        yield "danger", chances.danger(card), card.bit & meld_makers(turn.other) != 0
    if turn.on:
        yield "waiting" if turn.knock else "gin", chances.gin(turn.on), turn.gin
    if turn.knock:
        yield "undercut", chances.undercut(turn.knock), turn.undercut


def _gain(played: Played) -> Cost:
    """Over the expert, which plays on from the first turn at which it would do otherwise."""
    seat, end, expert = played.seat, played.end, bot("expert")
    weighed_a_knock = [turn.view for turn in played.turns if turn.knock]
    for deal in played.decisions:
        view = deal.view(seat)
        if view in weighed_a_knock and expert.choose(view) != end.moves[len(deal.moves)]:
            unaware = play_deal(deal, [expert, played.rival][:: 1 - 2 * seat])
            return Cost(GAIN, 1, points(end, seat) - points(unaware, seat))
    return Cost(GAIN, 0, 0)


def _cost(played: Played, luck: Random) -> Iterator[Cost]:
    """Turn by turn: a choice among all would favour short deals, and so know the future."""
    seat = played.seat
    if at := next((deal for deal in played.decisions if luck.random() < 0.2), None):
        other = luck.choice(analyse(at.view(seat), played.opponent).options[1:5])
        players = [Coach(played.opponent), played.rival][:: 1 - 2 * seat]
        lost = points(played.end, seat) - points(play_deal(at.play(other.move), players), seat)
        yield Cost(COSTS[other.is_mistake * (1 + (other.loss >= 5))], other.loss, lost)
