"""Fits the two networks to the practice games, by temporal differences."""

import numpy as np

from ginlib.play.expert.stakes import POINTS_UNIT
from tools.fitting.networks import Array, Trainable, sigmoid
from tools.fitting.practice import NO_OPTION, Experience

TRACE = 0.7  # how far a target trusts what really followed, against the next position's estimate
SIDE_LOSS = 0.3  # the weight of each ending's own error, beside the error in value
STRAYED = 2  # points: what followed a move that much below the best says little about the best
DECAY = 50_000  # of the weights; divided by the number of examples


class Learner:
    def __init__(self, seen: Experience, rng: np.random.Generator) -> None:
        playing, knocks = seen.playing.astype(np.float32), seen.knocks.astype(np.float32)
        self.playing_on = Trainable([playing.shape[1], 64, 32, 8], playing.mean(0), rng)
        self.knocking = Trainable([knocks.shape[1], 24, 3], knocks.mean(0), rng)

    def learn(
        self, seen: Experience, epochs: int, rate: float, chooser: "Learner | None" = None
    ) -> None:
        """Estimate how deals end if the expert, or `chooser`, goes on choosing as it does now."""
        self._learn_knocking(seen, 2 * epochs, 2 * rate)
        played = preferred = seen.options[:, 0]
        trace = np.where(seen.counts, np.float32(TRACE), np.float32(1))
        if chooser or self.playing_on.steps:
            # Chosen once a round. Choosing in each epoch would feed on the network's errors.
            values = (chooser or self).values(seen)
            preferred = seen.options[np.arange(len(values)), values.argmax(1)]
            trace[values.max(1) - values[:, 0] > STRAYED] = 0.2
        used = seen.counts & (played > 0)
        rows = seen.playing[played[used] - 1].astype(np.float32)
        stakes = seen.stakes[used].astype(np.float32) / POINTS_UNIT
        targets = seen.ends[used].astype(np.float32)

        def gradient(outputs: Array, batch: Array) -> Array:
            error = outputs - targets[batch]
            in_value = (error * stakes[batch]).sum(1, keepdims=True)
            slope: Array = in_value * stakes[batch] + SIDE_LOSS * error
            return slope

        for _ in range(epochs):
            if self.playing_on.steps:
                targets = self._targets(seen, preferred, trace[:, None])[used]
            self.playing_on.epoch(rows, gradient, rate, DECAY / len(rows))

    def _learn_knocking(self, seen: Experience, epochs: int, rate: float) -> None:
        rows, ends = (
            seen.knocks.astype(np.float32),
            seen.knock_ends.astype(np.float32)[:, [4, 6, 7]],
        )

        def gradient(outputs: Array, batch: Array) -> Array:
            outputs[:, 0] = sigmoid(outputs[:, 0])
            error: Array = (outputs - ends[batch]) * [1, 1, 4]
            return error

        for _ in range(epochs):
            self.knocking.epoch(rows, gradient, rate, DECAY / 10 / len(rows))

    def forecasts(self, seen: Experience, options: Array) -> Array:
        found = np.zeros((len(options), 8), np.float32)
        found[options > 0] = self.playing_on(seen.playing[options[options > 0] - 1])
        knocks = -options[options < 0] - 1
        odds, won, lost = self.knocking(seen.knocks[knocks]).T
        gin, never = seen.knock_ends[knocks, 0].astype(np.float32), np.zeros(len(knocks))
        risk = sigmoid(odds) * (1 - gin)
        endings = np.c_[gin, never, 1 - gin - risk, never, risk, never, won, lost * (1 - gin)]
        found[options < 0] = endings.clip(0)
        return found

    def values(self, seen: Experience) -> Array:
        """Of each option of each decision."""
        stakes = seen.stakes.astype(np.float32)
        columns = [(self.forecasts(seen, options) * stakes).sum(1) for options in seen.options.T]
        return np.where(seen.options == NO_OPTION, -np.inf, np.column_stack(columns))

    def _targets(self, seen: Experience, preferred: Array, trace: Array) -> Array:
        """What the next preferred option promises, plus a part of how the one played surprised."""
        played, strayed = self.forecasts(seen, seen.options[:, 0]), preferred != seen.options[:, 0]
        best, targets = played.copy(), seen.ends.astype(np.float32)
        best[strayed] = self.forecasts(seen, preferred[strayed])
        known = np.flatnonzero(seen.last)
        while len(known := known[(known > 0) & ~seen.last[known - 1]]):
            targets[known - 1] = best[known] + trace[known] * (targets[known] - played[known])
            known = known - 1
        return targets
