"""The experiments of "Strategy". Each gives its figures against one opponent."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ginlib.play.bots.simple import Simple
from ginlib.play.counting import outs_to, ways
from ginlib.play.player import Bot
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Verb
from ginlib.rules.presets import MODERN, PAGAT
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome
from ginlib.rules.view import Phase, View
from tools.experiments import habits
from tools.experiments.habits import NEARLY, AlsoTakes, Discards, KnocksWith
from tools.experiments.paired import Ending, deals, endings, mean_of, play_each, share_of

Figures = dict[str, dict[str, float]]

TURNS = {"1-4": range(1, 5), "5-6": range(5, 7), "7-8": range(7, 9), "9+": range(9, 100)}
GIN_OUTS = {"0": range(1), "1-2": range(1, 3), "3-4": range(3, 5), "5+": range(5, 53)}
BONUSES = [(20, 10), (25, 10), (20, 25), (25, 25)]  # gin, undercut


def gains(
    players: Mapping[str, Bot], opponent: Bot, seed: str, count: int, over: Bot | None = None
) -> Figures:
    """The points a deal that each player makes over `simple`, or another, on the same cards."""
    everyone = {"plain": over or Simple(), **players}
    ends = [endings(play_each(d, s, everyone, opponent), s) for d, s in deals(seed, count)]
    return {
        name: mean_of([end[name].points() - end["plain"].points() for end in ends])
        for name in players
    }


def upcard(opponent: Bot, seed: str, count: int) -> Figures:
    players = {
        "never": habits.NeverTakes(),
        "lowers": AlsoTakes(habits.lowers),
        "pairs": AlsoTakes(habits.pairs_up),
        "low": AlsoTakes(habits.is_low),
        "knock": AlsoTakes(habits.lets_knock),
    }
    return gains(players, opponent, seed, count)


def discard(opponent: Bot, seed: str, count: int) -> Figures:
    players = {
        "safest": Discards(habits.danger),
        "safest-equal": Discards(habits.danger, 0),
        "unfed-high": Discards(habits.feeds, NEARLY),
        "loneliest-high": Discards(habits.promise, NEARLY),
    }
    return gains(players, opponent, seed, count)


def danger(opponent: Bot, seed: str, count: int) -> Figures:
    """How often the opponent takes a discard of `simple`, by what could be known about it."""
    by_deal: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for deal, seat in deals(seed, count):
        views, players = [], {seat: Simple(), 1 - seat: opponent}
        while deal.to_move is not None and deal.knocker is None:
            deal = deal.play(players[deal.to_move].choose(deal.view(deal.to_move)))
            views.append(deal.view(seat))
        offered, taken = Counter[str](), Counter[str]()
        for view, following in pairwise(views):
            if view.phase is Phase.DRAW and view.to_move != seat:
                offered.update(signs := _signs(view))
                taken.update(signs if following.taken else ())
        for sign, tries in offered.items():
            by_deal[sign].append((taken[sign], tries))
    return {sign: share_of(by_deal[sign]) for sign in sorted(by_deal)}


def _signs(view: View) -> list[str]:
    """What the player who has just discarded could know about that card."""
    card = view.pile[-1]
    open_ways = ways(card, [*view.hand, *view.pile])
    thrown = [e.card for e in view.history if e.seat != view.seat and e.verb is Verb.DISCARD]
    if habits.feeds(view, card):
        clue = "took"
    elif any(other and other.rank == card.rank for other in thrown):
        clue = "threw"
    else:
        clue = "none"
    return [f"ways {len(open_ways)}", f"clue {clue}"]


class Choice(NamedTuple):
    """A player's first chance to knock without gin, and how each way of going on ended."""

    turn: int
    gin_outs: int
    ends: dict[str, Ending]

    def gain(self, name: str = "gin", rules: Rules = PAGAT, *, boxes: bool = False) -> int:
        return self.ends[name].points(rules, boxes) - self.ends["now"].points(rules, boxes)


def knock(opponent: Bot, seed: str, count: int) -> Figures:
    """What waiting gains over knocking at once, in the deals that offer that choice."""
    found = [_choice(deal, seat, opponent) for deal, seat in deals(seed, count)]
    choices = [choice for choice in found if choice]
    figures = {f"until {name}": mean_of([c.gain(name) for c in choices]) for name in ("5", "gin")}
    by_turn = {name: [c for c in choices if c.turn in turns] for name, turns in TURNS.items()}
    groups = {f"turn {name}": group for name, group in by_turn.items()} | {
        f"outs {name}": [c for c in choices if c.gin_outs in outs]
        for name, outs in GIN_OUTS.items()
    }
    for name, group in groups.items():
        figures[name] = mean_of([choice.gain() for choice in group])
        figures[f"boxes {name}"] = mean_of([choice.gain(boxes=True) for choice in group])
    for name, group in by_turn.items():
        undercut = [choice.ends["now"].outcome is Outcome.UNDERCUT for choice in group]
        figures[f"undercut {name}"] = mean_of(undercut)
    for gin, undercut_bonus in BONUSES:
        rules = replace(PAGAT, gin_bonus=gin, undercut_bonus=undercut_bonus)
        gains = [choice.gain(rules=rules) for choice in choices]
        figures[f"bonuses {gin} {undercut_bonus}"] = mean_of(gains)
    for name, rules in {"pagat": PAGAT, "modern": MODERN}.items():
        figures[f"boxes {name}"] = mean_of([c.gain("gin", rules, boxes=True) for c in choices])
    for name in ("now", "gin"):
        figures[f"won {name}"] = mean_of([choice.ends[name].side > 0 for choice in choices])
    for outcome in (Outcome.GIN, Outcome.UNDERCUT):
        won = [choice.ends["gin"][:2] == (outcome, 1) for choice in choices]
        figures[f"waited {outcome}"] = mean_of(won)
    return figures


def _choice(deal: Deal, seat: int, opponent: Bot) -> Choice | None:
    players = {seat: Simple(), 1 - seat: opponent}
    while deal.to_move is not None:
        view = deal.view(deal.to_move)
        move = players[view.seat].choose(view)
        if move.verb is Verb.KNOCK:
            break
        deal = deal.play(move)
    if deal.to_move != seat:
        return None
    ways_on = {"now": Simple(), "5": KnocksWith(5), "gin": KnocksWith(0)}
    if ways_on["gin"].choose(view) == move:  # gin already, or the stock has run out
        return None
    turn = 1 + sum(event.seat == seat and event.verb is Verb.DISCARD for event in view.history)
    outs = set(outs_to(view.hand.without(filter(None, [move.card])), 0)) & set(view.unseen)
    return Choice(turn, len(outs), endings(play_each(deal, seat, ways_on, opponent), seat))
