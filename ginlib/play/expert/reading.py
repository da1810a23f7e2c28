"""Reading the other hand: what it is likely to hold, and which discards it could use."""

from itertools import combinations
from math import fsum

from ginlib.play.expert.model import Model
from ginlib.rules.bits import WHOLE_DECK, each_card, kin, mask_of, run_makers, set_makers
from ginlib.rules.cards import DECK, HAND_SIZE, KING, Card, card_of
from ginlib.rules.moves import Verb
from ginlib.rules.view import View

STAGES = 8  # of a deal, by the size of the stock


def _run_partners(card: Card) -> list[tuple[int, ...]]:
    lows = range(max(card.rank - 2, 1), min(card.rank, KING - 2) + 1)
    runs = [[card_of(low + step, card.suit) for step in range(3)] for low in lows]
    return [tuple(other.index for other in run if other is not card) for run in runs]


def _set_partners(card: Card) -> list[tuple[int, ...]]:
    others = [other.index for other in DECK if other.rank == card.rank and other is not card]
    return list(combinations(others, 2))


# For each card, the pairs that make a meld with it. Lists of chances go by `Card.index` too.
RUN_PARTNERS = [_run_partners(card) for card in DECK]
SET_PARTNERS = [_set_partners(card) for card in DECK]
_ABOVE = [mask_of(card for card in DECK if card.rank > rank) for rank in range(KING + 1)]


class Evidence:
    """What a view says about the other hand, as masks of cards."""

    def __init__(self, view: View) -> None:
        held = refused = shown = 0
        self.discards: list[Card] = []  # the opponent's
        self.just_took = False
        for seat, verb, card in view.history:
            if card is None:
                continue
            if seat == view.seat:
                shown |= card.bit if verb is Verb.TAKE else 0
            elif verb is Verb.TAKE:
                held |= card.bit
                self.just_took = True
            elif verb is Verb.DISCARD:
                held &= ~card.bit
                self.discards.append(card)
            else:
                refused |= card.bit
                self.just_took = False
        self.hand = mask_of(view.hand)
        self.held = held
        self.refused = refused
        self.shown = shown & self.hand  # own cards that the opponent has seen
        self.unseen = WHOLE_DECK & ~(self.hand | held | mask_of(view.pile))
        self.hidden = HAND_SIZE - held.bit_count()
        self.stage = min((31 - view.stock_size) // 3, STAGES - 1)

    def clues(self) -> list[int]:
        """For each kind of clue, the cards that it bears on."""
        held, possible = self.held, self.unseen | self.held
        recent, earlier = self.discards[-2:], self.discards[:-2]
        lowest = min((card.rank for card in self.discards[-3:]), default=KING)
        last = recent[-1].rank if recent else KING
        held_rank, held_next, held_near = kin(held)
        return [
            held_rank,
            held_next,
            held_near,
            set_makers(held),
            run_makers(held),
            held_rank & set_makers(self.hand | WHOLE_DECK & ~possible),  # no set is possible
            (held_next | held_near) & set_makers(WHOLE_DECK & ~possible),
            *kin(mask_of(recent)),
            *kin(mask_of(earlier)),
            *kin(self.refused),
            *kin(self.hand),
            set_makers(self.hand),
            set_makers(WHOLE_DECK & ~possible),
            WHOLE_DECK & ~run_makers(possible),
            _ABOVE[last],  # players shed their high cards first
            _ABOVE[lowest],
            _ABOVE[min(lowest + 2, KING)],
        ]


class Reading:
    """The chances that follow from the evidence."""

    def __init__(self, evidence: Evidence, model: Model) -> None:
        self.evidence, self._model, self._clues = evidence, model, evidence.clues()
        self._dangers: dict[Card, float] = {}
        unseen, by_rank = each_card(evidence.unseen), model.by_rank[evidence.stage]
        odds = [0.0] * len(DECK)
        for card in unseen:
            odds[card.index] = by_rank[card.rank - 1]
        for clue, factor in zip(self._clues, model.holds, strict=True):
            for card in each_card(clue & evidence.unseen):
                odds[card.index] *= factor

        # Scale the odds until the chances add up to the number of hidden cards.
        hidden, elsewhere = evidence.hidden, len(unseen) - evidence.hidden
        scale = hidden / elsewhere
        for _ in range(3 if hidden else 0):
            total = fsum([each * scale / (1 + each * scale) for each in odds if each])
            scale *= hidden / total * (len(unseen) - total) / elsewhere
        self.holds = [each * scale / (1 + each * scale) for each in odds]

        total = len(unseen) - fsum(self.holds)
        self.draws = [  # the chance that each card is the next of the stock
            (1 - held) / total if each else 0.0 for each, held in zip(odds, self.holds, strict=True)
        ]
        for card in each_card(evidence.held):
            self.holds[card.index] = 1.0

    def bearing(self, card: Card) -> list[bool]:
        """For each kind of clue, whether it bears on the card."""
        bit = card.bit
        return [clue & bit != 0 for clue in self._clues]

    def pairs(self, card: Card) -> tuple[float, float]:
        """The expected pairs that make a set, and a run, with it, were cards held independently."""
        holds = self.holds
        return (
            fsum([holds[a] * holds[b] for a, b in SET_PARTNERS[card.index]]),
            fsum([holds[a] * holds[b] for a, b in RUN_PARTNERS[card.index]]),
        )

    def danger(self, card: Card) -> float:
        """The chance that the card would be in a meld with two of the opponent's cards."""
        if card not in self._dangers:
            model, held = self._model, self.evidence.held
            in_set, in_run = self.pairs(card)
            for clue, sets, runs in zip(self._clues, model.sets, model.runs, strict=False):
                if clue & card.bit:
                    in_set, in_run = in_set * sets, in_run * runs
            safe = 1 / (1 + in_set * model.sets[-1]) / (1 + in_run * model.runs[-1])
            certain = held and card.bit & (set_makers(held) | run_makers(held))
            self._dangers[card] = 1.0 if certain else 1 - safe
        return self._dangers[card]
