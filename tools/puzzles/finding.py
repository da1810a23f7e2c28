"""Goes through a theme's deals in order, and adds each proved position to its file."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from ginlib.play.puzzles import Puzzle
from ginlib.rules.view import Standing
from tools.puzzles.candidates import Candidate, candidates, difficulty, is_explained
from tools.puzzles.habits import habits_solving
from tools.puzzles.proof import falls_behind_at_level, proved

ONE_HABIT = 0.6  # the most of a theme that it may solve
EASY = 0.3  # the same for `simple`, in the themes that are mostly about discards


class Stock:
    """A theme's puzzles so far, and how many of them each habit solves."""

    def __init__(self, theme: str) -> None:
        self.theme, self.size, self.last_deal = theme, 0, 0
        self.solved = Counter[str]()

    def add(self, puzzle: Puzzle) -> None:
        self.size, self.last_deal = self.size + 1, int(puzzle.id.partition("-")[2])
        self.solved.update(habits_solving(puzzle.view, puzzle.best))

    def has_room(self, habits: Iterable[str]) -> bool:
        return all(self.solved[habit] < self._share(habit) * self.size + 1 for habit in habits)

    def _share(self, habit: str) -> float:
        return EASY if habit == "simple" and self.theme in ("keep", "safe", "end") else ONE_HABIT


def find(theme: str, wanted: int, file: Path) -> None:
    """It carries on after the file's last puzzle, so that none is ever replaced."""
    stock = Stock(theme)
    for line in file.read_text("utf-8").splitlines() if file.exists() else ():
        stock.add(Puzzle(json.loads(line)))
    for number in count(stock.last_deal + 1):
        if stock.size >= wanted:
            return
        if values := _first_in(f"{theme}-{number}", stock):
            with file.open("a", encoding="utf-8", newline="\n") as lines:
                lines.write(json.dumps(values, separators=(",", ":")) + "\n")
            stock.add(Puzzle(values))


def _first_in(id: str, stock: Stock) -> dict[str, Any] | None:
    for candidate in candidates(stock.theme, id):
        view, best = candidate.analysis.view, candidate.analysis.best.move
        if not stock.has_room(habits_solving(view, [best])):  # which spares the proof
            continue
        values = _puzzle(id, candidate)
        if values and stock.has_room(habits_solving(view, Puzzle(values).best)):
            return values
    return None


def _puzzle(id: str, candidate: Candidate) -> dict[str, Any] | None:
    deal, analysis, trap = candidate
    view, (best, *moves) = analysis.view, [each.move for each in analysis.options]
    if view.standing != Standing() and not falls_behind_at_level(view, id, best, trap):
        return None
    if not (found := proved(view, id, best, trap, [each for each in moves if each != trap])):
        return None
    right, margins = found
    if len({move.verb for move in right}) > 1:  # to knock or not would make no difference
        return None
    if not is_explained(view, right, trap):
        return None
    return {
        "id": id,
        **({"standing": list(view.standing)} if view.standing != Standing() else {}),
        "moves": ",".join(map(str, deal.moves)),
        "best": list(map(str, right)),
        "trap": str(trap),
        "margins": [[round(lead, 1), round(error, 1), n] for lead, error, n in margins],
        "difficulty": difficulty(analysis, right, id),
    }
