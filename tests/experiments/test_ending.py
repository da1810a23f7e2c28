"""The race to the target, and that the stored results still follow from the code."""

import pytest

from ginlib.course import findings
from ginlib.rules.view import Standing
from tools.experiments import ending
from tools.experiments.habits import OPPONENTS


def test_the_race_counts_the_ways_to_reach_the_target_first():
    games = ending.race([50, 50, 50, -50, 0])  # a void deal is only dealt again
    assert games(Standing(95, 95), 5) == 100 and games(Standing(95, 95), -5) == 0
    assert games(Standing(95, 95), 4) == 75
    assert games(Standing(0, 95), 0) == pytest.approx(100 * 0.75**2)
    assert games(Standing(0, 0), 50) == pytest.approx(100 * (1 - 0.25**2))


def test_a_small_run_on_another_seed_agrees_with_the_stored_one():
    again = ending.measure(OPPONENTS["gin-waiter"], "test", 300)
    assert list(again) == list(findings.stored("ending")["against"]["gin-waiter"])
    assert findings.stored("ending")["late"] == ending.LATE
    for figure in ("last knock", "late", "all at 95-50", "many outs at 50-95"):
        fresh = findings.Estimate(**again[figure])
        assert fresh.less(findings.found("ending", figure)[1]).sign(4) == 0, figure
