"""A puzzle, and the stock of them that `python -m tools.puzzles` has proved."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple

from ginlib.play.themes import THEMES
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Move, parse_move
from ginlib.rules.view import Standing, View

PROVED = Path(__file__).with_name("proved")
RULES = "pagat"
OPPONENTS = ("simple", "expert")


class Margin(NamedTuple):
    """The first right move's lead: in points a deal, or for "score" in games won out of 100."""

    lead: float
    error: float  # standard
    guesses: int  # at the hidden cards


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle:
    """Its id is its theme and a number, and is also the seed that shuffles its deal."""

    _values: Mapping[str, Any]

    @property
    def id(self) -> str:
        return str(self._values["id"])

    @property
    def theme(self) -> str:
        return self.id.partition("-")[0]

    @cached_property
    def deal(self) -> Deal:
        """As it was really dealt and played so far, hidden cards included."""
        moves = filter(None, self._values["moves"].split(","))
        return reduce(Deal.play, moves, Deal.shuffled(RULES, self.id))

    @cached_property
    def view(self) -> View:
        view = self.deal.view(self.deal.to_move or 0)
        return view._replace(standing=Standing(*self._values.get("standing", ())))

    @property
    def best(self) -> tuple[Move, ...]:
        """The moves that count as right. The expert's own comes first."""
        return tuple(map(parse_move, self._values["best"]))

    @property
    def trap(self) -> Move:
        """The wrong move that tempts most."""
        return parse_move(self._values["trap"])

    @property
    def margins(self) -> dict[str, Margin]:
        """Over the trap, by opponent."""
        found = self._values["margins"]
        return {name: Margin(*each) for name, each in zip(OPPONENTS, found, strict=True)}

    @property
    def difficulty(self) -> int:
        """As a rating. It is estimated from bots, and not from people."""
        return int(self._values["difficulty"])

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}>"


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Each has `.id`, `.theme`, `.view`, and `.best`, the moves that count as right."""
    files = (PROVED / f"{theme}.jsonl" for theme in THEMES)
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return tuple(Puzzle(json.loads(line)) for line in lines)


def puzzle_named(id: str) -> Puzzle | None:
    return next((each for each in puzzles() if each.id == id), None)
