"""Small networks, trained with numpy and stored as whole numbers."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ginlib.play.expert.model import INPUT_SCALE, WEIGHT_SCALE

Array = NDArray[Any]
Gradient = Callable[[Array, Array], Array]  # of the loss, given outputs and their rows' numbers

BATCH = 512


def sigmoid(x: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(x, -30, 30)))
    return chances


class Trainable:
    """Trained by Adam. It answers with a running average of its weights, which is steadier."""

    def __init__(self, sizes: list[int], centre: Array, rng: np.random.Generator) -> None:
        self.centre, self.rng, self.steps = centre.astype(np.float32), rng, 0
        self.live: list[Array] = []
        for inputs, outputs in pairwise(sizes):
            spread = (0.1 if outputs == sizes[-1] else 1) / np.sqrt(inputs)
            self.live.append(rng.normal(0, spread, (inputs, outputs)).astype(np.float32))
            self.live.append(np.zeros(outputs, np.float32))
        self.mean = [each.copy() for each in self.live]
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.live]

    def __call__(self, rows: Array) -> Array:
        parts = np.array_split(rows, len(rows) // 4096 + 1)
        return np.concatenate([self._layers(part, self.mean)[-1] for part in parts])

    def _layers(self, rows: Array, weights: list[Array]) -> list[Array]:
        layers = [rows.astype(np.float32) - self.centre]
        for place in range(0, len(weights), 2):
            sums = layers[-1] @ weights[place] + weights[place + 1]
            layers.append(sums if place == len(weights) - 2 else np.maximum(sums, 0))
        return layers

    def epoch(self, rows: Array, gradient: Gradient, rate: float, decay: float) -> None:
        batches = np.array_split(self.rng.permutation(len(rows)), len(rows) // BATCH + 1)
        for batch in batches:
            layers = self._layers(rows[batch], self.live)
            error = (gradient(layers.pop(), batch) / len(batch)).astype(np.float32)
            slopes: list[Array] = []
            for weights in self.live[-2::-2]:
                below = layers.pop()
                slopes = [below.T @ error, error.sum(0), *slopes]
                if layers:
                    error = error @ weights.T * (below > 0)
            self._step(slopes, rate, decay, memory=max(len(batches), 50))

    def _step(self, slopes: list[Array], rate: float, decay: float, memory: int) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 100)
        for live, mean, (first, second), slope in zip(
            self.live, self.mean, self.moments, slopes, strict=True
        ):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope + 1e-16 - second)
            live -= rate * (first / (np.sqrt(second) + 1e-6) + (live.ndim - 1) * decay * live)
            mean += (live - mean) * (2 / min(memory, self.steps + 1))
        if self.steps % 50 == 0:  # numbers that have all but vanished make the processor crawl
            for each in (*self.live, *self.mean, *(first for first, _ in self.moments)):
                each[np.abs(each) < 1e-12] = 0

    def stored(self) -> list[dict[str, Any]]:
        weights, biases = self.mean[::2], self.mean[1::2]
        biases[0] = biases[0] - self.centre @ weights[0]
        return [
            {"weights": _whole(w * WEIGHT_SCALE), "biases": _whole(b * WEIGHT_SCALE * INPUT_SCALE)}
            for w, b in zip(weights, biases, strict=True)
        ]


def _whole(numbers: Array) -> Any:
    return np.rint(numbers).astype(int).tolist()


def logistic_regression(rows: Array, happened: Array, offset: Array) -> list[float]:
    """The factor on the odds for each column, by Newton's method."""
    rows, weights = rows.astype(np.float32), np.zeros(rows.shape[1])
    for _ in range(12):
        chance = sigmoid(rows @ weights.astype(np.float32) + offset).astype(np.float32)
        curve = (rows * (chance * (1 - chance))[:, None]).T @ rows + 2 * np.eye(len(weights))
        step = np.linalg.solve(curve, (happened - chance) @ rows - 2 * weights)
        weights += np.clip(step, -1, 1)
    return [float(f"{factor:.4g}") for factor in np.exp(weights)]
