"""What each move is worth in one position. The expert and the coach both ask here."""

from math import fsum
from operator import mul
from typing import NamedTuple

from ginlib.play.expert.features import Features, left_over
from ginlib.play.expert.model import Model, logistic
from ginlib.play.expert.reading import Evidence, Reading
from ginlib.play.expert.stakes import POINTS_UNIT, stakes
from ginlib.play.expert.ties import playing_on_without_ties, without_ties
from ginlib.play.expert.undercuts import correction, lateness
from ginlib.rules.bits import each_card, kin, least_deadwood, mask_of, meld_makers
from ginlib.rules.cards import Card
from ginlib.rules.moves import BIG_GIN, DISCARD, DRAW, KNOCK, PASS, Move
from ginlib.rules.view import DEAD_STOCK, Phase, View

# The budget of a move: how many discards get a full look, in hand and after taking the upcard.
DISCARDS_WEIGHED, DISCARDS_IF_TAKEN, KNOCKS_WEIGHED = 5, 2, 2

_VOID = [0.0] * 8


class Estimate(NamedTuple):
    move: Move
    value: float
    forecast: list[float]  # in the order of `Endings`
    features: list[float]
    kept: int  # the mask of the hand after the move


class Judge:
    def __init__(self, view: View, model: Model, against: str | None = None) -> None:
        self.correction = None if against is None else correction(against)
        if not view.rules.tie_undercuts:
            model = playing_on_without_ties(model)
        self.view, self.model, self.stakes = view, model, stakes(view)
        self.reading = Reading(Evidence(view), model)
        self.features = Features(view, self.reading, self.stakes)
        self.hand = self.reading.evidence.hand

    def shortlist(self) -> list[Estimate]:
        """The moves worth a full look. A take is represented by the turn's end that follows it."""
        view = self.view
        if view.phase is Phase.DISCARD:
            return self._ends_of_turn(self.hand, view.taken, DISCARDS_WEIGHED)
        upcard, declined = view.pile[-1], self.declining()
        if not is_tempting(view):
            return [declined]
        return [declined, *self._ends_of_turn(self.hand | upcard.bit, upcard, DISCARDS_IF_TAKEN)]

    def declining(self) -> Estimate:
        """Leaving the upcard where it is."""
        if self.view.phase is Phase.LAST_OFFER:
            return self._estimate(PASS, _VOID, [], self.hand)
        features = self.features.playing_on(self.hand, None)
        move = PASS if self.view.phase is Phase.OFFER else DRAW
        return self._estimate(move, self._playing_on(features), features, self.hand)

    def discarding(self, hand: int, card: Card) -> Estimate:
        kept = hand ^ card.bit
        features = self.features.playing_on(kept, card)
        ends = self.view.stock_size == DEAD_STOCK and not self.view.rules.fiftieth_card
        forecast = _VOID if ends else self._playing_on(features)
        return self._estimate(DISCARD[card], forecast, features, kept)

    def knocking(self, hand: int, card: Card | None) -> Estimate:
        """With no card, big gin."""
        kept = hand ^ card.bit if card else hand
        features = self.features.knocking(kept)
        outputs, left = self.model.knocking(features), left_over(kept)[1]
        if self.correction and left:
            outputs = self.correction.of(outputs)
        forecast = knock_forecast(outputs, left)
        if not self.view.rules.tie_undercuts:
            forecast = without_ties(forecast, left)
        if card is None:
            rules = self.view.rules
            forecast[6] += ((rules.big_gin_bonus or 0) - rules.gin_bonus) / POINTS_UNIT
        return self._estimate(KNOCK[card] if card else BIG_GIN, forecast, features, kept)

    def _playing_on(self, features: list[float]) -> list[float]:
        forecast = self.model.playing_on(features)
        if self.correction:  # the same for every such move, so it only counts against a knock
            forecast[6] += self.correction.patience * lateness(self.view.stock_size) / POINTS_UNIT
        return forecast

    def _estimate(
        self, move: Move, forecast: list[float], seen: list[float], kept: int
    ) -> Estimate:
        return Estimate(move, fsum(map(mul, forecast, self.stakes)), forecast, seen, kept)

    def _ends_of_turn(self, hand: int, taken: Card | None, width: int) -> list[Estimate]:
        view, limit = self.view, self.features.limit
        must_knock = taken is not None and view.stock_size == DEAD_STOCK
        barred = None if must_knock and view.rules.return_upcard else taken
        leaves = {
            card: least_deadwood(hand ^ card.bit) for card in each_card(hand) if card is not barred
        }
        least = min(leaves.values())
        knocks = sorted((card for card in leaves if leaves[card] <= limit), key=leaves.__getitem__)
        if view.rules.big_gin_bonus is not None and least_deadwood(hand) == 0:
            return [self.knocking(hand, None), *(self.knocking(hand, card) for card in knocks[:1])]
        if least == 0:
            return [self.knocking(hand, knocks[0])]
        found = [self.knocking(hand, card) for card in knocks[:KNOCKS_WEIGHED]]
        if not must_knock:
            likely = self._likely_discards(hand, leaves, least)[:width]
            found += [self.discarding(hand, card) for card in likely]
        return found

    def _likely_discards(self, hand: int, leaves: dict[Card, int], least: int) -> list[Card]:
        """By a rule of thumb: shed points, keep melds and the cards that could make more."""
        unseen, loose = self.reading.evidence.unseen, left_over(hand)[0]

        def cost(card: Card) -> float:
            outs = (meld_makers(loose & ~card.bit) & unseen).bit_count()
            return leaves[card] - 2.5 * outs + 8 * self.reading.danger(card)

        spare = [card for card, left in leaves.items() if card.bit & loose or left <= least + 6]
        costs = {card: cost(card) for card in spare}
        cheapest = min(costs.values())
        return sorted(
            [card for card in spare if costs[card] <= cheapest + 9], key=costs.__getitem__
        )


def is_tempting(view: View) -> bool:
    """Whether the upcard deserves a look: it melds, pairs, or is well below the top deadwood."""
    hand, upcard = mask_of(view.hand), view.pile[-1]
    if view.phase is Phase.LAST_OFFER or upcard.bit & meld_makers(hand):
        return True
    loose, _, top = left_over(hand)
    rank, beside, _ = kin(loose)
    return upcard.value < top - 2 or (upcard.value <= top and upcard.bit & (rank | beside) != 0)


def knock_forecast(outputs: list[float], left: int) -> list[float]:
    """The knocking network's outputs, as `Endings`."""
    odds, won, lost = outputs
    if left == 0:
        return [1, 0, 0, 0, 0, 0, max(won, 0), 0]
    risk = logistic(odds)
    return [0, 0, 1 - risk, 0, risk, 0, max(won, 0), max(lost, 0)]
