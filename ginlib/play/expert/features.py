"""A position as the numbers that the expert's networks read. Each is scaled to be about 1."""

from functools import lru_cache
from math import fsum
from operator import mul

from ginlib.play.expert.reading import RUN_PARTNERS, SET_PARTNERS, Reading
from ginlib.play.expert.stakes import Endings
from ginlib.rules import bits
from ginlib.rules.bits import each_card, in_runs, meld_makers, run_makers
from ginlib.rules.cards import DECK, Card
from ginlib.rules.hand import arrange, openings
from ginlib.rules.view import DEAD_STOCK, Phase, View

left_over = lru_cache(maxsize=1024)(bits.left_over)  # a turn looks at most hands twice

_VALUES = [card.value for card in DECK]
_PARTNERS = [runs + sets for runs, sets in zip(RUN_PARTNERS, SET_PARTNERS, strict=True)]

# The features of `playing_on` that differ between moves, by what they describe.
GROUPS = {
    "deadwood": [*range(12), 44],
    "outs": [*range(12, 37), 41],
    "danger": [*range(37, 41), 42, 43],
    "fresh card": [45, 46, 47],
}


class Features:
    """The features of each hand that the player could be left with, in one position."""

    def __init__(self, view: View, reading: Reading, stakes: Endings) -> None:
        self.view, self.reading, self.limit = view, reading, view.limit
        self._table = _of_the_table(view, reading)
        self._stakes = [max(-3, min(worth / 25, 3)) for worth in stakes]
        self._far_chances: dict[Card, float] = {}
        # For each value: the chance to draw no more than it, and the mean saving on such a card.
        self._at_most, self._saving = [0.0], [0.0]
        for value in range(1, 11):
            self._saving.append(self._saving[-1] + self._at_most[-1])
            self._at_most.append(fsum(reading.draws[: 4 * value]) if value < 10 else 1.0)

    def playing_on(self, hand: int, discard: Card | None) -> list[float]:
        """Of ten cards kept after this discard; or, with none, before a draw from the stock."""
        danger = self.reading.danger(discard) if discard else 0
        value = discard.value / 10 if discard else 0
        return [
            *self._of_the_hand(hand),
            3 * danger,
            3 * danger * value,
            value,
            discard is None,
            discard is None and self.view.phase is Phase.OFFER,
            (hand & ~self.reading.evidence.hand | hand & self.reading.evidence.shown).bit_count()
            / 3,
            *self._table,
            *self._stakes,
        ]

    def knocking(self, hand: int) -> list[float]:
        loose, left, _ = left_over(hand)
        holds, held = self.reading.holds, self.reading.evidence.held
        fitting = _openings(hand ^ loose) if left or self.view.rules.layoffs_after_gin else []
        return [
            left / 5,
            left == 0,
            left <= 2,
            loose.bit_count() / 3,
            fsum([holds[card.index] for card in fitting]),
            fsum([holds[card.index] * card.value for card in fitting]) / 8,
            max([holds[card.index] * card.value for card in fitting], default=0) / 5,
            sum([card.bit & held != 0 for card in fitting]),
            fsum([holds[card.index] for card in fitting if card.value <= 4]),
            fsum([holds[card.index] for card in DECK[:12]]) / 4,  # aces, twos and threes
            *self._table,
        ]

    def _of_the_hand(self, hand: int) -> list[float]:
        reading, limit = self.reading, self.limit
        loose, left, top = left_over(hand)
        cards = sorted(each_card(loose), key=_highest_first)
        count = len(cards)

        # One draw ahead, through every card that would make or extend a meld.
        new = longer = in_run = gain = offered = gin = knock = low = one_left = two_left = 0.0
        outs = gin_outs = 0
        best, rescue = left, dict.fromkeys(cards, 0.0)
        runs = run_makers(hand)
        for out in each_card(meld_makers(hand) & reading.evidence.unseen):
            still, then, then_top = left_over(hand | out.bit)
            then -= then_top
            if still & out.bit or then >= left:
                continue
            chance, fewer = reading.draws[out.index], still.bit_count() - 1
            outs += 1
            gin_outs += then == 0
            if fewer < count - 1:
                new += chance
                for card in cards:
                    if not card.bit & still:
                        rescue[card] += chance
            else:
                longer += chance
            gain += chance * (left - then)
            offered += chance * (left - then) * out.rank  # high cards are discarded sooner
            in_run += chance if runs & out.bit else 0
            gin += chance if then == 0 else 0
            knock += chance if then <= limit else 0
            low += chance if then <= 4 else 0
            one_left += chance if fewer <= 1 else 0
            two_left += chance if fewer <= 2 else 0
            best = then if then < best else best

        # Further ahead: how likely each unmatched card is to stay unmatched.
        soon = late = stuck = far = far_points = exposed = worst = 0.0
        lone: list[int] = []  # the values of the cards that no single draw can meld
        after_layoffs, next_danger = left, 0.0
        for card, chance in rescue.items():
            value, danger, far_chance = card.value, reading.danger(card), self._far_chance(card)
            soon += value / (1 + 8 * chance)
            late += value / (1 + 30 * chance + 60 * far_chance)
            stuck += 1 / (1 + 20 * chance + 40 * far_chance)
            far += far_chance
            far_points += far_chance * value
            exposed += danger * value
            worst = danger if danger > worst else worst
            after_layoffs -= value if danger > 0.6 else 0
            if not chance:
                next_danger = next_danger if lone else danger
                lone.append(value)
        values = [card.value for card in cards[:3]] + [0, 0, 0]
        return [
            left / 30,
            min(left, 12) / 10,
            left <= limit,
            max(0, min(left - limit, 15)) / 10,
            count / 5,
            count <= 1,
            count == 2,
            count == 3,
            count == 4,
            top / 10,
            values[1] / 10,
            values[2] / 10,
            5 * new,
            8 * longer,
            5 * in_run,
            gain / 3,
            offered / 25,
            10 * gin,
            5 * knock,
            5 * low,
            5 * one_left,
            5 * two_left,
            outs / 6,
            gin_outs / 3,
            min(best, 30) / 15,
            self._saving[top] / 3,
            self._at_most[max(0, min(limit - left + top, 10))],
            soon / 25,
            late / 20,
            stuck / 3,
            30 * far,
            4 * far_points,
            len(lone) / 3,
            sum(lone) / 20,
            sum(lone[:1]) / 10,
            sum(lone[1:2]) / 10,
            min(left - sum(lone[:2]), 30) / 15,
            exposed / 5,
            2 * worst,
            3 * next_danger,
            min(after_layoffs, 15) / 10,
            in_runs(hand ^ loose).bit_count() / 5,
        ]

    def _far_chance(self, card: Card) -> float:
        """How easily two more cards from the stock could meld this one."""
        if card not in self._far_chances:
            draws = self.reading.draws
            self._far_chances[card] = fsum([draws[a] * draws[b] for a, b in _PARTNERS[card.index]])
        return min(self._far_chances[card], 0.03)


def _of_the_table(view: View, reading: Reading) -> list[float]:
    evidence, stock = reading.evidence, view.stock_size
    thrown = [card.rank / 10 for card in evidence.discards[-3:]] or [1.0]
    taken = evidence.held.bit_count()
    return [
        stock / 15,
        max(stock - 23, 0) / 5,
        min(stock, 10) / 5,
        stock == DEAD_STOCK,
        stock == DEAD_STOCK + 1,
        not evidence.discards and stock < 29,  # a typed position, with no history
        taken / 2,
        taken > 0,
        evidence.just_took,
        sum([card.rank <= 6 for card in evidence.discards]) / 3,
        sum([card.value for card in each_card(evidence.held)]) / 15,
        thrown[-1],
        min(thrown),
        max(thrown),
        fsum(map(mul, reading.holds, _VALUES)) / 20,
        view.limit / 10,
        view.limit == 0,
    ]


def _highest_first(card: Card) -> int:
    return -card.index


@lru_cache(maxsize=64)
def _openings(melded: int) -> list[Card]:
    return [*openings(arrange(each_card(melded)).melds)]
