"""Has simulated learners play, and counts how often Progress names the weakness planted in each."""

import argparse
from collections.abc import Sequence

from ginlib.course.games.costs import FEWEST_DEALS, Weakness, cost, weakness
from ginlib.course.games.deal import KeptDeal
from ginlib.course.table.game import BOTS
from ginlib.play.expert.bot import Expert
from tools.learners.habits import HABITS, judged_deals

DEALS = 20
Run = Sequence[KeptDeal]


def played(learner: type[Expert], seed: str, count: int, deals: int = DEALS) -> list[Run]:
    """So many learners of one kind. They take turns at the opponents."""
    opponents = list(BOTS)
    seeds = [f"{seed} {learner.__name__} {number}" for number in range(count)]
    return [
        judged_deals(learner(each), opponents[number % len(opponents)], each, deals)
        for number, each in enumerate(seeds)
    ]


def ever_named(run: Run) -> set[str]:
    """The themes offered for practice to a learner who looks after every deal."""
    found = (weakness(run[:count]) for count in range(FEWEST_DEALS, len(run) + 1))
    return {each.theme for each in found if each}


def _line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.learners", description=__doc__)
    parser.add_argument("--seed", default="manual")
    parser.add_argument("--learners", type=int, default=12, help="of each kind")
    given = parser.parse_args()
    if given.learners < 2:
        parser.error("give 2 or more --learners")
    print(f"{given.learners} simulated learners of each kind, {DEALS} deals each.\n")
    _line("Habit", "Theme", "Points a deal", "Called weakest", "Only offered", "Another offered")
    _line(*["---"] * 6)
    covered = []
    for habit in HABITS:
        runs, theme = played(habit, given.seed, given.learners), habit.theme
        found = [weakness(run) for run in runs]
        mean = cost([deal for run in runs for deal in run], theme).mean
        others = sum(bool(ever_named(run) - {theme}) for run in runs)
        counts = (found.count(Weakness(theme, sure)) for sure in (True, False))
        _line(habit.__doc__, theme, f"{mean:.1f}", *counts, others)
        for start in range(len(BOTS)):  # each opponent has its own true mean
            alike = runs[start :: len(BOTS)]
            truth = cost([deal for run in alike for deal in run], theme).mean if alike else 0
            bars = [cost(run[:count], theme) for run in alike for count in (1, 2, 5, 10, DEALS)]
            covered += [bar.low <= truth <= bar.high for bar in bars]
    experts = played(Expert, given.seed, given.learners, 2 * DEALS)
    claimed = sum(bool(ever_named(run)) for run in experts)
    print(f"\nExperts offered any theme, in {2 * DEALS} deals: {claimed} of {len(experts)}.")
    print(f"Intervals that hold the mean of all like deals: {sum(covered)} of {len(covered)}.")


if __name__ == "__main__":
    main()
