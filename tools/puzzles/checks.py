"""Whether the puzzles hold: on new guesses, on the cards as they really lay, and against habits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ginlib.play.puzzles import THEMES, Puzzle
from ginlib.play.puzzles.puzzle import OPPONENTS
from ginlib.rules.moves import Move
from tools.puzzles.candidates import is_explained
from tools.puzzles.habits import habits_solving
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


def shares_solved(some: Sequence[Puzzle]) -> dict[str, float]:
    """By each habit, the largest first."""
    solved = Counter(habit for each in some for habit in habits_solving(each.view, each.best))
    return {habit: count / len(some) for habit, count in solved.most_common()}


def report(stock: Sequence[Puzzle], seed: str, sample: int) -> Iterator[str]:
    groups = {theme: [each for each in stock if each.theme == theme] for theme in THEMES}
    for name, some in {**groups, "all": stock}.items():
        shares = ", ".join(f"{habit} {share:.0%}" for habit, share in shares_solved(some).items())
        yield f"{name}: {len(some)} puzzles. Solved by {shares}"

    mute = [each.id for each in stock if not is_explained(each.view, each.best, each.trap)]
    yield f"{len(stock) - len(mute)} have a reason for each right move. Not: {mute}"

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
