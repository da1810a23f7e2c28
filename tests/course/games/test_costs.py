"""What Progress makes of the coach's verdicts, for made-up deals and for simulated learners."""

import random
from types import SimpleNamespace

import pytest

from ginlib.course.games.costs import LATEST_DEALS, cost, weakness
from ginlib.course.games.deal import Verdict
from ginlib.play.expert.bot import Expert
from tools.learners.__main__ import ever_named, played
from tools.learners.habits import Overlooks


def deal(**losses):
    return SimpleNamespace(mistakes=[Verdict(0, v, True, theme) for theme, v in losses.items()])


def test_a_cost_is_the_mean_over_all_deals_and_a_clean_record_is_no_certainty():
    deals = [deal(keep=6, safe=2), deal(keep=3), deal(), deal()]
    assert [cost(deals, theme).mean for theme in ("keep", "safe", "")] == [2.25, 0.5, 2.75]
    assert cost(deals, "end")[:2] == (0, 0)
    assert cost(deals, "end").high == pytest.approx(10 * cost(deals * 10, "end").high)
    assert cost(deals, "end").high > 1


@pytest.mark.parametrize("share", [0.1, 0.4, 0.9])
def test_an_interval_holds_the_true_mean_of_rare_and_uneven_losses(share):
    luck = random.Random(1)
    samples = (
        [deal(keep=(2 + luck.expovariate(1 / 5)) * (luck.random() < share)) for _ in range(10)]
        for _ in range(400)
    )
    assert sum(each.low <= 7 * share <= each.high for each in map(cost, samples)) >= 0.94 * 400


def test_a_theme_is_named_only_on_enough_evidence():
    assert weakness([deal(knock=9)] * 9) is None
    assert weakness([deal(knock=9)] * 10) == ("knock", True)
    assert weakness([deal(knock=60), *[deal()] * 19]) is None  # one bad day
    assert weakness([deal(knock=9), deal(safe=8)] * 10) == ("knock", False)


def test_a_mended_weakness_is_forgotten():
    assert weakness([deal(knock=9)] * 100 + [deal()] * LATEST_DEALS) is None


def test_a_simulated_learners_planted_weakness_is_found_and_the_expert_has_none():
    assert weakness(*played(Overlooks, "test", 1)) == ("upcard", True)
    assert not ever_named(*played(Expert, "test", 1))
