"""The puzzles that drills and assignments deal, as the fields of an exercise."""

from functools import cache

from ginlib.course.dealing.chance import Chance
from ginlib.course.exercises.exercise import LEVELS
from ginlib.play.puzzles import Puzzle, puzzle_named, puzzles
from ginlib.rules.view import Standing

# Links deal from so many at the start of each theme's file, in this order of themes, so it never
# changes. A puzzle that is added later is on the Puzzles page, and in no assignment.
FIRST = {"upcard": 100, "knock": 100, "safe": 100, "end": 100, "score": 100, "keep": 100}


@cache
def pool(theme: str, level: int) -> list[Puzzle]:
    """A third of the theme, by difficulty.

    Each kind of answer is divided apart, or "always knock" would solve the easy level.
    """
    first = [each for each in puzzles() if each.theme == theme][: FIRST[theme]]
    found = []
    for verb in sorted({each.best[0].verb for each in first}):
        alike = sorted((p for p in first if p.best[0].verb is verb), key=lambda p: p.difficulty)
        found += alike[len(alike) * (level - 1) // len(LEVELS) : len(alike) * level // len(LEVELS)]
    return found


def dealt(seed: object, level: int, place: int) -> dict[str, object]:
    """The place sets the theme. One seed goes through all of a theme before it repeats any."""
    turn, step = divmod(place, len(FIRST))
    theme = list(FIRST)[step]
    order = Chance(seed, theme, level).shuffled(pool(theme, level))
    return fields_of(order[turn % len(order)])


def named(id: str) -> dict[str, object] | None:
    puzzle = puzzle_named(id)
    return fields_of(puzzle) if puzzle else None


def fields_of(puzzle: Puzzle) -> dict[str, object]:
    standing = puzzle.view.standing
    return {
        "puzzle": puzzle.id,
        "moves": ",".join(map(str, puzzle.deal.moves)),
        **({"standing": list(standing)} if standing != Standing() else {}),
        "best": list(map(str, puzzle.best)),
        "trap": str(puzzle.trap),
        "margins": list(map(list, puzzle.margins.values())),
    }
