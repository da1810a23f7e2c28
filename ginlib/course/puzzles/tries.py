"""A learner's first try at each puzzle. A puzzle has one key, so it can never count twice."""

import time
from typing import NamedTuple

from ginlib.storage.format import Values
from ginlib.storage.formats import PUZZLE_TRY
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase

HARDEST = 10_000  # beyond this, a difficulty is damage


class Try(NamedTuple):
    time: int  # in milliseconds
    puzzle: str
    difficulty: int  # as it was then, so that a later edition does not move the rating
    move: str
    right: bool


class Tries:
    """Hold on to one: it reads each text only once."""

    def __init__(self, store: Store, learner: str) -> None:
        self.learner, self._prefix = learner, PUZZLE_TRY.key(learner)
        self._saved = Saved(store, PUZZLE_TRY, _read, Try._asdict)

    def all(self) -> list[Try]:
        """The oldest first."""
        return sorted(self._saved.all(self._prefix).values())

    def at(self, puzzle: str) -> Try | None:
        return self._saved.get(self._prefix + puzzle)

    def add(self, puzzle: str, difficulty: int, move: str, *, right: bool) -> bool:
        """Whether it was the first. It goes last, even if the clock has been put back."""
        if self.at(puzzle):
            return False
        now = max([time.time_ns() // 10**6, *(each.time + 1 for each in self.all())])
        self._saved.put(self._prefix + puzzle, Try(now, puzzle, difficulty, move, right))
        return True

    def troubles(self) -> list[Phrase]:
        return self._saved.troubles(self._prefix)

    def take_from(self, other: "Tries") -> int:
        """Move another device's tries here, and count the news. Of two, the earlier stays."""
        taken = 0
        for key, theirs in other._saved.all(other._prefix).items():
            other._saved.remove(key)
            if (ours := self._saved.get(key)) is None or theirs < ours:
                self._saved.put(key, theirs)
                taken += 1
        return taken


def _read(values: Values) -> Try:
    found = Try(*(PUZZLE_TRY.field(values, *each) for each in Try.__annotations__.items()))
    if not 0 <= found.difficulty <= HARDEST:
        raise PUZZLE_TRY.damaged("difficulty")
    return found
