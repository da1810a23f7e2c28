"""The chances that the coach states, against one kind of opponent. No move depends on them.

Each is a logistic regression on the expert's own chance and on the figures behind it.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import exp, fsum, log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ginlib.play.expert.judge import Estimate
from ginlib.play.expert.reading import RUN_PARTNERS, SET_PARTNERS, STAGES, Reading
from ginlib.play.expert.stakes import Endings
from ginlib.rules.bits import cards_in, each_card
from ginlib.rules.cards import ACE, KING, Card
from ginlib.rules.moves import Verb
from ginlib.rules.view import DEAD_STOCK, View

CHANCES = Path(__file__).with_name("chances.json")  # written by tools.fitting.chances


class Fit(NamedTuple):
    """Log odds: a weighted sum, and then a bent line that makes them true at both ends too."""

    weights: list[float]
    knots: list[float]  # the log odds at which it bends
    bends: list[float]  # a shift, a slope, and the change of slope at each knot

    def straight(self, figures: Sequence[float]) -> float:
        return fsum(map(mul, self.weights, figures))

    def bent(self, odds: float) -> float:
        beyond = [max(odds - knot, 0) for knot in self.knots]
        return fsum(map(mul, self.bends, [1, odds, *beyond]))

    def chance(self, figures: Sequence[float]) -> float:
        return _chance(self.bent(self.straight(figures)))


@cache
def fits(against: str) -> dict[str, Fit]:
    numbers = json.loads(CHANCES.read_text(encoding="utf-8"))
    ones = numbers["expert" if against == "person" else against]
    return {kind: Fit(*each) for kind, each in ones.items()}


class Chances:
    """Against nobody in particular they are the expert's own. What is certain stays so."""

    def __init__(self, view: View, reading: Reading, against: str | None, *, waiting: bool) -> None:
        """`waiting`: a knock is weighed at this turn. Gin has a fit of its own for such turns."""
        self.view, self.reading, self.waiting = view, reading, waiting
        self._fits = None if against is None else fits(against)

    def holds(self) -> dict[Card, float]:
        """For each unseen card. They add up to the number of the opponent's hidden cards."""
        reading, hidden = self.reading, self.reading.evidence.hidden
        unseen = cards_in(reading.evidence.unseen)
        if not self._fits or not hidden:
            return {card: reading.holds[card.index] for card in unseen}
        fit = self._fits["holds"]
        odds = _adding_up([fit.straight(each) for each in of_holding(reading, unseen)], hidden)
        odds = _adding_up([fit.bent(each) for each in odds], hidden)
        return dict(zip(unseen, map(_chance, odds), strict=True))

    def danger(self, card: Card) -> float:
        own = self.reading.danger(card)
        if not self._fits or own in (0, 1):
            return own
        return self._fits["danger"].chance(of_danger(self.reading, card))

    def gin(self, estimate: Estimate) -> float:
        ends = estimate.move.verb in (Verb.KNOCK, Verb.BIG_GIN)
        if not self._fits or ends or self.view.stock_size == DEAD_STOCK:
            return min(max(Endings(*estimate.forecast).gin, 0), 1)
        return self._fits["waiting" if self.waiting else "gin"].chance(of_gin(estimate))

    def undercut(self, knock: Estimate) -> float:
        own = Endings(*knock.forecast).is_undercut
        if not self._fits or not own:
            return own
        return self._fits["undercut"].chance(of_undercut(knock))


def of_holding(reading: Reading, cards: Iterable[Card]) -> Iterator[list[float]]:
    late, needs = reading.evidence.stage / STAGES, _needed_by_pick_ups(reading)
    for card in cards:
        own, need = _odds(reading.holds[card.index]), needs.get(card.index, 0)
        scales = (1, own, late, card.value / 10)
        needed = [need * need, *(how * each for how in (need, need > 0.999) for each in scales)]
        yield [own, own * late, *_of_the_rank(card, late), *reading.bearing(card), *needed]


def _needed_by_pick_ups(reading: Reading) -> dict[int, float]:
    """By `Card.index`, its share in a pick-up's open ways, each weighted by its chance."""
    holds = reading.holds
    needs: dict[int, float] = {}
    for card in each_card(reading.evidence.held):
        ways = [*SET_PARTNERS[card.index], *RUN_PARTNERS[card.index]]
        open_ways = {(a, b): chance for a, b in ways if (chance := holds[a] * holds[b])}
        total = fsum(open_ways.values())
        for partner in {each for two in open_ways for each in two}:
            share = fsum(chance for two, chance in open_ways.items() if partner in two) / total
            needs[partner] = max(needs.get(partner, 0), share)
    return needs


def of_danger(reading: Reading, card: Card) -> list[float]:
    own, late = _odds(reading.danger(card)), reading.evidence.stage / STAGES
    in_set, in_run = reading.pairs(card)
    share, clues = in_set / (in_set + in_run), reading.bearing(card)
    return [
        1,
        own,
        own * late,
        late,
        late * late,
        share,
        share * late,
        reading.evidence.hidden / 10,
        reading.evidence.just_took,
        *_of_the_rank(card, late),
        *clues,
        *(share * clue for clue in clues),
    ]


def of_gin(estimate: Estimate) -> list[float]:
    own = Endings(*estimate.forecast).gin
    return [1, own, _odds(own, 0.02), *estimate.features]


def of_undercut(knock: Estimate) -> list[float]:
    """Nothing but the risk behind the advice, so that the riskier of two knocks stays so."""
    return [1, _odds(Endings(*knock.forecast).is_undercut)]


def _of_the_rank(card: Card, late: float) -> list[float]:
    high = card.value / 10
    shape = [high, high * high, card.rank / KING, card.rank == ACE, card.rank == KING]
    return [*shape, *(late * each for each in shape)]


def _odds(chance: float, least: float = 0.001) -> float:
    chance = min(max(chance, least), 1 - least)
    return log(chance / (1 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def _adding_up(odds: list[float], total: int) -> list[float]:
    """All shifted alike, by Newton's method, until their chances add up to the total."""
    for _ in range(20):
        chances = [_chance(each) for each in odds]
        short = total - fsum(chances)
        if abs(short) < 1e-6:
            break
        shift = min(max(short / fsum([each * (1 - each) for each in chances]), -1), 1)
        odds = [each + shift for each in odds]
    return odds
