"""How much each clue says about the other hand, counted in deals between the plain bots."""

from typing import Any

import numpy as np

from ginlib import Deal, bot
from ginlib.play.expert.model import Model
from ginlib.play.expert.reading import STAGES, Evidence, Reading
from ginlib.rules.bits import each_card, mask_of, run_makers, set_makers
from ginlib.rules.view import Phase
from tools.fitting.networks import Array, logistic_regression

RANKS = 13
NO_NETWORK = [{"weights": [], "biases": [0] * 8}]


def fit_clues(deals: int, rng: np.random.Generator) -> dict[str, Any]:
    seen = _positions(deals, rng)
    rows, held, offsets = [], [], []
    for evidence, other in seen:
        cards, clues = each_card(evidence.unseen), evidence.clues()
        for card in cards[rng.integers(3) :: 3]:
            rows.append([evidence.stage * RANKS + card.rank - 1, *_bearing(clues, card.bit)])
            held.append(other & card.bit != 0)
            offsets.append(max(evidence.hidden, 0.1) / (len(cards) - evidence.hidden))
    table: Array = np.array(rows, np.uint8)
    columns = np.hstack([np.eye(STAGES * RANKS, dtype=np.uint8)[table[:, 0]], table[:, 1:]])
    factors = logistic_regression(columns, np.array(held, np.float32), np.log(offsets))
    numbers = {
        "by_rank": np.reshape(factors[: STAGES * RANKS], (STAGES, RANKS)).tolist(),
        "holds": factors[STAGES * RANKS :],
        "sets": [],
        "runs": [],
        "playing_on": NO_NETWORK,
        "knocking": [{"weights": [], "biases": [0] * 3}],
    }
    return numbers | _fit_danger(seen, Model(numbers))


def _fit_danger(seen: list[tuple[Evidence, int]], model: Model) -> dict[str, list[float]]:
    rows, pairs, melds = [], [], []
    for evidence, other in seen:
        reading, clues = Reading(evidence, model), evidence.clues()
        for card in each_card(evidence.hand):
            rows.append([*_bearing(clues, card.bit), True])
            pairs.append(reading.pairs(card))
            melds.append([makers(other) & card.bit != 0 for makers in (set_makers, run_makers)])
    table, expected, happened = np.array(rows), np.array(pairs), np.array(melds, np.float32)
    factors = {}
    for kind, name in enumerate(("sets", "runs")):
        used = expected[:, kind] > 0
        offset = np.log(expected[used, kind])
        factors[name] = logistic_regression(table[used], happened[used, kind], offset)
    return factors


def _bearing(clues: list[int], bit: int) -> list[bool]:
    return [clue & bit != 0 for clue in clues]


def _positions(deals: int, rng: np.random.Generator) -> list[tuple[Evidence, int]]:
    seen = []
    for number in range(deals):
        players = [bot("gin-waiter"), bot("simple" if number % 3 else "gin-waiter")]
        players = players[::-1] if number % 2 else players
        deal = Deal.shuffled("pagat", f"fit clues {number}")
        while (seat := deal.to_move) is not None and deal.knocker is None:
            view = deal.view(seat)
            if deal.phase is Phase.DISCARD and rng.random() < 0.4:
                seen.append((Evidence(view), mask_of(deal.hands[1 - seat])))
            deal = deal.play(players[seat].choose(view))
    return seen
