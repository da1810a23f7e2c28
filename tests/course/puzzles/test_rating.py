import random
from datetime import date, timedelta
from statistics import mean

import pytest

from ginlib.course.puzzles.choosing import SPREAD, next_puzzle, puzzle_of_the_day
from ginlib.course.puzzles.rating import START, chance, ratings
from ginlib.course.puzzles.tries import Try
from ginlib.play.puzzles import Puzzle

STOCK = tuple(
    Puzzle({"id": f"{('knock', 'safe')[n % 2]}-{n}", "difficulty": 700 + 10 * n})
    for n in range(140)
)


def simulated_learner(strength, seed, count=40):
    luck, tries = random.Random(seed), []
    for time in range(count):
        puzzle = next_puzzle(STOCK, tries)
        assert abs(puzzle.difficulty - ratings(tries)[-1]) < 3 * SPREAD
        right = luck.random() < chance(strength, puzzle.difficulty)
        tries.append(Try(time, puzzle.id, puzzle.difficulty, "take", right))
    return tries


@pytest.mark.parametrize("strength", [950, 1750])
def test_the_rating_finds_a_simulated_learner_and_no_puzzle_comes_twice(strength):
    learners = [simulated_learner(strength, seed) for seed in range(4)]
    assert mean(ratings(tries)[-1] for tries in learners) == pytest.approx(strength, abs=80)
    assert all(len({each.puzzle for each in tries}) == len(tries) for tries in learners)


def test_a_hard_puzzle_gains_more_and_costs_less_than_an_easy_one():
    def change(difficulty, right):
        return ratings([Try(0, "safe-1", difficulty, "take", right)])[-1] - START

    assert change(1500, True) > change(900, True) > 0 > change(1500, False) > change(900, False)


def test_once_all_are_tried_the_missed_come_first_and_then_each_in_turn():
    few, seen = STOCK[:4], []
    tries = [Try(n, each.id, 900, "take", n != 2) for n, each in enumerate(few)]
    for _ in range(8):
        seen.append(next_puzzle(few, tries, seen).id)
    assert seen[0] == few[2].id
    assert seen[4:] == seen[:4] and len(set(seen)) == 4


def test_every_puzzle_has_its_day_whatever_their_order():
    days = [date(2027, 1, 1) + timedelta(n) for n in range(20)]
    chosen = [puzzle_of_the_day(STOCK[:20], day) for day in days]
    assert set(chosen) == set(STOCK[:20])
    assert chosen == [puzzle_of_the_day(STOCK[:20][::-1], day) for day in days]
