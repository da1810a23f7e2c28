"""Plays moves out on the same guesses at the hidden cards, until one is clearly ahead."""

from collections.abc import Sequence
from math import fsum, sqrt

from ginlib.play.bots import bot
from ginlib.play.puzzles.puzzle import OPPONENTS, Margin
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Move
from ginlib.rules.view import Standing, View
from tools.puzzles.guesses import guesses
from tools.puzzles.worth import worth

LEAST_LEAD, ERRORS = 2.0, 3.0  # a clear lead is at least this, and so many standard errors
LOOKS = (24, 48, 96, 160, 256)  # after so many guesses
CONFIRMING = 128  # new guesses. A proof stops on a lucky look, so it overstates its lead
MOST_RIGHT = 3  # moves that differ


def played_out(deal: Deal, move: Move, standing: Standing, opponent: str) -> float:
    """The expert plays on for the player."""
    seat, deal = deal.to_move or 0, deal.play(move)
    players = {
        seat: (bot("expert"), standing),
        1 - seat: (bot(opponent), Standing(*standing[::-1])),
    }
    while deal.to_move is not None and deal.knocker is None:
        player, score = players[deal.to_move]
        deal = deal.play(player.choose(deal.view(deal.to_move)._replace(standing=score)))
    return worth(deal.settle(), seat, standing, opponent)


def margin_of(leads: Sequence[float]) -> Margin:
    count = len(leads)
    mean = fsum(leads) / count
    spread = fsum((each - mean) * (each - mean) for each in leads) / (count - 1)
    return Margin(mean, sqrt(spread / count), count)


class Trial:
    """It plays each move on each guess once, and only when that is asked for."""

    def __init__(self, view: View, seed: str) -> None:
        self.view = view
        self._more = {name: guesses(view, name, seed) for name in OPPONENTS}
        self._guesses: dict[str, list[Deal]] = {name: [] for name in OPPONENTS}
        self._worths: dict[tuple[Move, str], list[float]] = {}

    def worths(self, move: Move, opponent: str, count: int) -> list[float]:
        deals, known = self._guesses[opponent], self._worths.setdefault((move, opponent), [])
        while len(deals) < count:
            deals.append(next(self._more[opponent]))
        for deal in deals[len(known) : count]:
            known.append(played_out(deal, move, self.view.standing, opponent))
        return known[:count]

    def margin(self, one: Move, other: Move, opponent: str, count: int) -> Margin:
        pairs = zip(*(self.worths(each, opponent, count) for each in (one, other)), strict=True)
        return margin_of([ours - theirs for ours, theirs in pairs])

    def beats(self, one: Move, other: Move, *, hopeful: bool = True) -> bool:
        """Clearly, under each opponent. It gives up once that is out of reach, or just unlikely."""
        clear = []
        for count in LOOKS:
            for name in [each for each in OPPONENTS if each not in clear]:
                lead, error, _ = self.margin(one, other, name, count)
                needed = max(LEAST_LEAD, ERRORS * error * sqrt(count / LOOKS[-1]))
                if lead >= max(LEAST_LEAD, ERRORS * error):
                    clear.append(name)
                elif lead + (1.5 * error if hopeful else 0) < needed:
                    return False
        return len(clear) == len(OPPONENTS)

    def are_same(self, one: Move, other: Move) -> bool:
        """As are all the discards that end a deal."""
        return not any(any(self.margin(one, other, name, LOOKS[0])[:2]) for name in OPPONENTS)


def falls_behind_at_level(view: View, seed: str, best: Move, trap: Move) -> bool:
    """At 0–0, against one opponent at least. Otherwise it is not the score that makes it right."""
    trial = Trial(view._replace(standing=Standing()), f"{seed} level")
    return any(trial.margin(best, trap, name, LOOKS[2]).lead < 0 for name in OPPONENTS)


def proved(
    view: View, seed: str, best: Move, trap: Move, others: Sequence[Move]
) -> tuple[list[Move], list[Margin]] | None:
    """The right moves, if each clearly beats each other move; and the lead over the trap."""
    trial, again = Trial(view, seed), Trial(view, f"{seed} again")
    if not trial.beats(best, trap, hopeful=False):
        return None
    margins = []
    for name in OPPONENTS:
        margins.append(margin := again.margin(best, trap, name, CONFIRMING))
        if margin.lead < max(LEAST_LEAD, 2 * margin.error):
            return None
    right, wrong, different = [best], [trap], 1
    for move in others:
        if trial.beats(best, move):
            wrong.append(move)
            continue
        right.append(move)
        different += not trial.are_same(best, move)
        if different > MOST_RIGHT or not trial.beats(move, trap):
            return None
    apart = all(trial.beats(one, other) for one in right[1:] for other in wrong)
    return (right, margins) if apart else None
