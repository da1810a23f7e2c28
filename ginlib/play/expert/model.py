"""The expert's fitted numbers, which `python -m tools.fitting` writes, and the arithmetic on them.

The same move must come out on every machine. So the bots use whole numbers, `+ - * /` and `sqrt`,
which are exact or rounded one way everywhere. They avoid `exp`, `**` and `sum` of floats, which
differ between platforms and Python versions.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import mul
from pathlib import Path
from struct import Struct
from typing import Any

FITTED = Path(__file__).with_name("fitted.json")
INPUT_SCALE, WEIGHT_SCALE = 1024, 4096  # what 1.0 is, as a whole number


def weighted_sums(
    weights: Sequence[Sequence[int]], biases: Sequence[int]
) -> Callable[[Iterable[int]], tuple[int, ...]]:
    """A function from inputs to `biases + inputs × weights`, each of which must fit in 32 bits.

    A row of weights is packed side by side into one long integer, so a single multiplication
    serves all the sums. Whole numbers also give the same result on every machine.

    >>> weighted_sums([[1, -2], [3, 4]], [0, -100])([10, 1])
    (13, -116)
    """

    def packed(row: Iterable[int]) -> int:
        return sum(number << 32 * lane for lane, number in enumerate(row))

    lanes, rows = Struct(f"<{len(biases)}i"), [packed(row) for row in weights]
    signs = packed([1 << 31] * len(biases))  # lifts every lane above 0, so none borrows
    start = packed(biases) + signs

    def sums(inputs: Iterable[int]) -> tuple[int, ...]:
        total: int = sum(map(mul, inputs, rows), start)
        return lanes.unpack((total ^ signs).to_bytes(lanes.size, "little"))

    return sums


class Network:
    """A small neural network: layers of weighted sums, with negative sums cut to 0 in between."""

    def __init__(self, layers: Sequence[dict[str, Any]]) -> None:
        *self._hidden, self._last = (weighted_sums(**layer) for layer in layers)

    def __call__(self, features: Sequence[float]) -> list[float]:
        inputs = [int(feature * INPUT_SCALE) for feature in features]
        for layer in self._hidden:
            inputs = [total // WEIGHT_SCALE if total > 0 else 0 for total in layer(inputs)]
        return [total / (INPUT_SCALE * WEIGHT_SCALE) for total in self._last(inputs)]


class Model:
    def __init__(self, numbers: dict[str, Any]) -> None:
        # Factors on the odds that the opponent holds a card, or could use it in a set or a run.
        self.by_rank: list[list[float]] = numbers["by_rank"]
        self.holds: list[float] = numbers["holds"]
        self.sets: list[float] = numbers["sets"]
        self.runs: list[float] = numbers["runs"]
        self.playing_on: Callable[[Sequence[float]], list[float]] = Network(numbers["playing_on"])
        self.knocking = Network(numbers["knocking"])
        self.noise: dict[str, list[float]] = numbers.get("noise", {})


@cache
def fitted() -> Model:
    return Model(json.loads(FITTED.read_text(encoding="utf-8")))


def logistic(x: float) -> float:
    """1 / (1 + e^-x), to three decimals."""
    grown = 1 + min(abs(x), 30) / 1024
    for _ in range(10):
        grown *= grown
    return grown / (1 + grown) if x > 0 else 1 / (1 + grown)
