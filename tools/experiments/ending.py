"""The experiments of "The end of the deal, and the score"."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import fsum
from typing import Any, NamedTuple

from ginlib.play.bots.simple import Simple
from ginlib.play.counting import outs_to
from ginlib.play.player import Bot
from ginlib.rules.bits import least_deadwood, mask_of
from ginlib.rules.deal import Deal
from ginlib.rules.moves import DISCARD, Move, Verb
from ginlib.rules.presets import PAGAT
from ginlib.rules.view import DEAD_STOCK, Standing, View
from tools.experiments import positions
from tools.experiments.advice import TURNS, Figures
from tools.experiments.habits import OPPONENTS, Discards, KnocksWith, danger
from tools.experiments.paired import Ending, deals, ending, endings, mean_of, play_each

LATE = 10  # cards in the stock
MANY_OUTS = 3
SCORES = [Standing(0, 0), Standing(95, 50), Standing(50, 95), Standing(95, 95)]
DEALS_FOR_A_RACE = 4000  # where only the positions are measured

Race = Callable[[Standing, int], float]


def race(results: Iterable[int]) -> Race:
    """The games won in 100, from a score and a deal's net points, if later deals end as these."""
    counts, target = Counter(filter(None, results)), PAGAT.target
    shares = [(points, count / counts.total()) for points, count in sorted(counts.items())]

    def after(score: Standing, points: int) -> float:
        own, other = score.own + max(points, 0), score.opponent + max(-points, 0)
        return 100.0 * (own >= target) if max(own, other) >= target else at(Standing(own, other))

    @cache
    def at(score: Standing) -> float:
        return fsum(share * after(score, points) for points, share in shares)

    return after


class BreaksMelds(Simple):
    """Plays for a void deal: it discards its safest card, even out of a meld."""

    def end_turn(self, view: View) -> Move:
        plain, hand = super().end_turn(view), mask_of(view.hand)
        if plain.verb is not Verb.DISCARD:
            return plain
        cards = [card for card in sorted(view.hand, reverse=True) if card is not view.taken]
        return DISCARD[min(cards, key=lambda c: (danger(view, c), least_deadwood(hand ^ c.bit)))]


class Chance(NamedTuple):
    """A first chance to knock without gin, and the net points of each way of going on."""

    turn: int
    gin_outs: int
    now: int
    waiting: int


class Survey:
    """Plays deals as `simple`, and tries the other ways wherever the chapter asks about one."""

    def __init__(self, opponent: Bot, seed: str, count: int) -> None:
        self.opponent = opponent
        self.chances: list[Chance] = []
        self.late: list[dict[str, Ending]] = []  # late in the deal, and still unable to knock
        self.last_knocks: list[int] = []  # on the last draw, with no gin
        self.results = [self._play(deal, seat) for deal, seat in deals(seed, count)]

    def _play(self, deal: Deal, seat: int) -> int:
        players, was_late = {seat: Simple(), 1 - seat: self.opponent}, False
        while deal.to_move is not None and deal.knocker is None:
            view = deal.view(deal.to_move)
            move = players[view.seat].choose(view)
            is_late = DEAD_STOCK < view.stock_size <= LATE
            if view.seat == seat and move.verb is Verb.KNOCK:
                self._knock_or_wait(deal, view, move)
            elif view.seat == seat and move.verb is Verb.DISCARD and is_late and not was_late:
                ways = {"plain": Simple(), "safe": Discards(danger), "breaks": BreaksMelds()}
                self.late.append(endings(play_each(deal, seat, ways, self.opponent), seat))
                was_late = True
            deal = deal.play(move)
        return ending(deal, seat).points()

    def _knock_or_wait(self, deal: Deal, view: View, knock: Move) -> None:
        seat, kept = view.seat, view.hand.without(filter(None, [knock.card]))
        if not least_deadwood(mask_of(kept)):
            return
        played = play_each(deal, seat, {"now": Simple(), "gin": KnocksWith(0)}, self.opponent)
        now, waiting = (endings(played, seat)[name].points() for name in ("now", "gin"))
        if played["gin"].knocker == seat and least_deadwood(mask_of(played["gin"].hands[seat])):
            self.last_knocks.append(waiting)
        if view.stock_size > DEAD_STOCK:
            turn = 1 + sum(each.seat == seat and each.verb is Verb.DISCARD for each in view.history)
            outs = set(outs_to(kept, 0)) & set(view.unseen)
            self.chances.append(Chance(turn, len(outs), now, waiting))


def measure(opponent: Bot, seed: str, count: int) -> Figures:
    found = Survey(opponent, seed, count)
    figures = {
        "last knock": mean_of(found.last_knocks),
        "last undercut": mean_of([points < 0 for points in found.last_knocks]),
        "late": mean_of([ends["plain"].points() for ends in found.late]),
    }
    for name in ("safe", "breaks"):
        gains = [ends[name].points() - ends["plain"].points() for ends in found.late]
        figures[f"late {name}"] = mean_of(gains)
    for name in ("plain", "breaks"):
        figures[f"void {name}"] = mean_of([not ends[name].side for ends in found.late])
    return figures | dict(_waiting(found.chances, race(found.results)))


def _waiting(chances: Sequence[Chance], games: Race) -> Iterator[tuple[str, dict[str, float]]]:
    """The games in 100 that waiting gains. No player looks at the score, so one play serves all."""
    groups = {
        "all": chances,
        "early": [each for each in chances if each.turn in TURNS["1-4"]],
        "late": [each for each in chances if each.turn in TURNS["9+"]],
        "no outs": [each for each in chances if not each.gin_outs],
        "many outs": [each for each in chances if each.gin_outs >= MANY_OUTS],
    }
    for name, group in groups.items():
        for score in SCORES:
            gains = [games(score, each.waiting) - games(score, each.now) for each in group]
            yield f"{name} at {score.own}-{score.opponent}", mean_of(gains)


def measure_book(seed: str, samples: int) -> list[dict[str, Any]]:
    """Each `score-move` exercise: its first option's lead, in games won out of 100."""
    races = {name: _race_against(each, f"{seed} race") for name, each in OPPONENTS.items()}
    results = []
    for table in positions.asked_in("ending", "score-move"):
        decision, played = positions.play_out(table, seed, samples)
        scores = {name: table[name] for name in ("own_score", "opponent_score")}
        score, measured = Standing(*scores.values()), dict[str, object](samples=samples)
        for name, ends in played.items():
            games = [[races[name](score, end.points()) for end in both] for both in ends]
            measured[name] = positions.lead_of(one - other for one, other in games)
        position = decision.values | scores
        results.append(
            {"id": table["id"], "rules": "pagat", "position": position, "measured": measured}
        )
    return results


def _race_against(opponent: Bot, seed: str) -> Race:
    return race(
        ending(play_each(deal, seat, {"": Simple()}, opponent)[""], seat).points()
        for deal, seat in deals(seed, DEALS_FOR_A_RACE)
    )
