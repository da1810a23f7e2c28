"""Which puzzle comes next, and which is the day's. Both are seeded, so a reload skips none."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from ginlib.course.puzzles.rating import ratings
from ginlib.course.puzzles.tries import Try
from ginlib.play.puzzles import Puzzle
from ginlib.rules.shuffle import chance

SPREAD = 200  # in rating: puzzles this near are mixed, or those of one kind would come in a row


def next_puzzle(among: Sequence[Puzzle], tries: Sequence[Try], seen: Sequence[str] = ()) -> Puzzle:
    """One that is new and near the rating, and if it can be, of another theme than the last.

    When none is new, the missed ones come first, and the latest of `seen` last.
    """
    rating, right = ratings(tries)[-1], {each.puzzle: each.right for each in tries}
    last = next((each.theme for each in among if tries and each.id == tries[-1].puzzle), "")
    when = {id: place for place, id in enumerate(seen, 1)}

    def distance(puzzle: Puzzle) -> float:
        mixed = chance(f"{len(tries)} {puzzle.id}") + (puzzle.theme == last)
        return abs(puzzle.difficulty - rating) + SPREAD * mixed

    if new := [each for each in among if each.id not in right]:
        return min(new, key=distance)
    return min(among, key=lambda each: (when.get(each.id, 0), right[each.id], distance(each)))


@lru_cache(1)
def puzzle_of_the_day(among: tuple[Puzzle, ...], day: date) -> Puzzle:
    """Each has its turn before any comes again."""
    return sorted(among, key=lambda each: chance(each.id))[day.toordinal() % len(among)]
