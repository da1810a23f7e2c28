"""Seeded choices that come out the same on every Python, 32-bit ones included."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from ginlib.rules.shuffle import chance

T = TypeVar("T")


class Chance:
    def __init__(self, *seed: object) -> None:
        self._seed, self._draws = "/".join(map(str, seed)), count()

    def _random(self) -> float:
        return chance(f"{self._seed} {next(self._draws)}")

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def one_in(self, times: int) -> bool:
        return self.between(1, times) == 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
