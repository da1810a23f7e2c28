"""Deals in which a player follows every hint, with what came of each chance that the coach states.

Fitting and checking use the same kind of deal, from different seeds.
"""

from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from ginlib import Card, Deal, bot
from ginlib.play.analysis import advised
from ginlib.play.expert.bot import Expert
from ginlib.play.expert.judge import Estimate, Judge
from ginlib.play.expert.model import fitted
from ginlib.play.expert.reading import Evidence
from ginlib.play.expert.undercuts import LEVELS, TYPED
from ginlib.play.player import Player
from ginlib.play.position import position
from ginlib.rules.bits import least_deadwood, mask_of
from ginlib.rules.moves import DRAW, PASS, TAKE, Move, Verb
from ginlib.rules.showdown import Outcome
from ginlib.rules.view import DEAD_STOCK, Phase, Standing, View
from tools.fitting.undercuts import RULES, main_facts


class Coach(Expert):
    """Follows every hint, and keeps what it weighed last."""

    def __init__(self, against: str) -> None:
        super().__init__(0)
        self.against = against
        self.weighed: list[Estimate] = []

    def best(self, view: View) -> Estimate:
        judge = Judge(view, fitted(), self.against)
        self.weighed = judge.shortlist()
        return advised(judge, self.weighed)


@dataclass
class Turn:
    """One decision, and what was hidden from it."""

    view: View
    against: str
    other: int  # the mask of the opponent's hand
    discards: list[Card] = field(default_factory=list)  # those weighed, and one at random
    knock: Estimate | None = None  # the best one, unless that is gin
    undercut: bool = False
    on: Estimate | None = None  # the move that played on
    gin: bool = False


class Played(NamedTuple):
    opponent: str
    rival: Player
    seat: int
    standing: Standing
    turns: list[Turn]
    decisions: list[Deal]  # up to the coach's first knock
    end: Deal  # with that knock made


def coached(seed: str, number: int) -> Played:
    """Opponents, seats and rules take turns, and every other round is at a random score.

    The coach tells of the chance of gin also where it would knock. So such a knock ends the deal
    for the turns before it, and then is taken back, to see what playing on brings.
    """
    seed, seat, opponent = f"{seed} {number}", number % 2, LEVELS[number // 2 % len(LEVELS)]
    luck, deal = Random(seed), Deal.shuffled(RULES[number // 6 % len(RULES)], seed)
    scores = [luck.randrange(deal.rules.target) if number // 24 % 2 else 0 for _ in range(2)]
    standing, coach, rival = Standing(*scores), Coach(opponent), bot(opponent, seed)
    turns, decisions, end, settled = list[Turn](), [], None, 0
    while deal.to_move is not None and deal.knocker is None:
        view = deal.view(deal.to_move)
        if view.seat != seat:
            deal = deal.play(rival.choose(view._replace(standing=Standing(*scores[::-1]))))
            continue
        view, coach.weighed = view._replace(standing=standing), []
        move = coach.choose(view)
        decisions += [deal] * (end is None and len(view.legal_moves()) > 1)
        knock, on = _knock_and_wait(view, coach.weighed)
        if knock and on and move != on.move:
            if move == TAKE and (knock.value < max(e.value for e in coach.weighed) or _toss(luck)):
                on = None  # the choice comes up again once the card is taken
            else:
                knocked = deal.play(move)
                end = end or (knocked.play(knock.move) if move == TAKE else knocked).settle()
                move, settled = on.move, len(turns)
        turn = Turn(view, opponent, mask_of(deal.hands[1 - seat]), knock=knock)
        turn.on = on if on and on.move == move else None
        if view.phase is Phase.DISCARD:
            weighed = [e.move.card for e in coach.weighed if e.move.verb is Verb.DISCARD]
            turn.discards = [*dict.fromkeys(filter(None, [*weighed, luck.choice(view.hand)]))]
        turn.undercut = knock is not None and _is_undercut(deal, knock.move)
        turns += [turn] * bool(turn.on or knock or turn.discards)
        deal = deal.play(move)
    deal = deal.settle()
    assert deal.result
    for turn in turns[settled:]:
        turn.gin = deal.result.winner == seat and deal.result.outcome in _GINS
    return Played(opponent, rival, seat, standing, turns, decisions, end or deal)


_GINS = (Outcome.GIN, Outcome.BIG_GIN)


def _toss(luck: Random) -> bool:
    return luck.random() < 0.5


def _knock_and_wait(view: View, weighed: list[Estimate]) -> tuple[Estimate | None, Estimate | None]:
    """The best of each kind. With gin there is neither a risk nor a reason to wait."""
    ranked = sorted(weighed, key=lambda each: -each.value)
    knocks = [each for each in ranked if each.move.verb in (Verb.KNOCK, Verb.BIG_GIN)]
    if knocks and not least_deadwood(knocks[0].kept):
        return None, None
    waits = [each for each in ranked if each not in knocks and view.stock_size > DEAD_STOCK]
    if view.phase is not Phase.DISCARD:
        waits = [each for each in waits if each.move in (DRAW, PASS)]
    return next(iter(knocks), None), next(iter(waits), None)


def asked(turn: Turn, luck: Random) -> list[Turn]:
    """A turn against the expert is asked about a second time, as a typed position."""
    again = [typed(turn, in_full=_toss(luck))] if turn.against == "expert" else []
    return [turn, *again]


def typed(turn: Turn, *, in_full: bool) -> Turn:
    """The same turn, as somebody would type it: the main facts, or the discards as well."""
    view, known = turn.view, main_facts(turn.view)
    if view.phase is not Phase.DISCARD:
        known["upcard"] = view.pile[-1]
    if in_full:
        known |= {
            "pile": view.pile,
            "opponent_discarded": [*dict.fromkeys(Evidence(view).discards)],
        }
    view = position(view.hand, view.rules, standing=view.standing, **known)
    judge, on, knock = Judge(view, fitted(), TYPED), None, None
    if turn.knock:
        hand = judge.hand if view.phase is Phase.DISCARD else judge.hand | view.pile[-1].bit
        knock = judge.knocking(hand, turn.knock.move.card)
    if turn.on:
        card = turn.on.move.card
        on = judge.discarding(judge.hand, card) if card else judge.declining()
    return replace(turn, view=view, against=TYPED, knock=knock, on=on)


def _is_undercut(deal: Deal, knock: Move) -> bool:
    """Were this knock made now, after taking the upcard if need be."""
    ready = deal if deal.phase is Phase.DISCARD else deal.play(TAKE)
    result = ready.play(knock).settle().result
    return result is not None and result.outcome is Outcome.UNDERCUT
