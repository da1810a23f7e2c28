"""Whether the puzzles hold: on new guesses, on the cards as they really lay, and against habits."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random

from ginlib.play.bots import bot
from ginlib.play.puzzles import THEMES, Puzzle
from ginlib.play.puzzles.puzzle import OPPONENTS
from ginlib.rules.moves import DISCARD, DRAW, TAKE, Move, Verb
from ginlib.rules.view import View
from tools.puzzles.proof import LOOKS, Trial, margin_of, played_out

_SETTLED = 3  # standard errors, either way


def holds(puzzle: Puzzle, seed: str) -> bool:
    """Whether each right move is ahead of each wrong one again, under each opponent."""
    trial = Trial(puzzle.view, f"{seed} {puzzle.id}")

    def is_ahead(right: Move, wrong: Move, opponent: str) -> bool:
        for count in LOOKS[1:]:
            lead, error, _ = trial.margin(right, wrong, opponent, count)
            if abs(lead) >= _SETTLED * error:
                break
        return lead > 0

    wrong = [move for move in puzzle.view.legal_moves() if move not in puzzle.best]
    return all(is_ahead(a, b, name) for a in puzzle.best for b in wrong for name in OPPONENTS)


def _waiting(view: View) -> Move:
    move = bot("simple").choose(view)
    return DISCARD[move.card] if move.verb is Verb.KNOCK and move.card else move


HABITS: dict[str, Callable[[View], Move]] = {
    "simple": bot("simple").choose,  # which always knocks
    "always wait": _waiting,
    "always draw": lambda _: DRAW,
    "always take": lambda _: TAKE,
}


def solved_by(habit: str, some: Sequence[Puzzle]) -> float:
    return sum(HABITS[habit](each.view) in each.best for each in some) / len(some)


def report(stock: Sequence[Puzzle], seed: str, sample: int) -> Iterator[str]:
    sizes = Counter(each.theme for each in stock)
    for theme in THEMES:
        some = [each for each in stock if each.theme == theme]
        shares = ", ".join(f"{habit} {solved_by(habit, some):.0%}" for habit in HABITS)
        yield f"{theme}: {sizes[theme]} puzzles. Solved by {shares}"
    yield f"All {len(stock)}: simple solves {solved_by('simple', stock):.0%}"

    # No guess comes into this, so it would show guesses that flatter the answers.
    plain = [each for each in stock if each.theme != "score"]
    real = margin_of([_real_lead(each) for each in plain])
    stated = margin_of([each.margins["expert"].lead for each in plain])
    yield (
        f"Mean lead over the trap against expert, in {len(plain)} puzzles: stated "
        f"{stated.lead:.1f} points, on the real cards {real.lead:.1f} ± {1.96 * real.error:.1f}"
    )

    luck = Random(seed)
    chosen = sorted(stock, key=lambda _: luck.random())[:sample]
    failed = [each.id for each in chosen if not holds(each, seed)]
    yield f"{len(chosen) - len(failed)} of {len(chosen)} hold on new guesses. Not: {failed}"


def _real_lead(puzzle: Puzzle) -> float:
    right, wrong = (
        played_out(puzzle.deal, move, puzzle.view.standing, "expert")
        for move in (puzzle.best[0], puzzle.trap)
    )
    return right - wrong
