from dataclasses import replace
from itertools import accumulate
from math import exp
from random import Random

import pytest

from ginlib.play.analysis import analyse
from ginlib.play.expert import chances
from ginlib.play.expert.undercuts import LEVELS, TYPED
from ginlib.play.position import position
from ginlib.rules.cards import Card
from tools.calibration.__main__ import report
from tools.calibration.bands import Tally, band, overall, tallied
from tools.calibration.cases import CHANCES, COSTS, GAIN, Cost, Found, found, stated_at
from tools.fitting.chances import Cases, fit
from tools.fitting.coached import coached

AGAINST = (*LEVELS, TYPED)
HAND = "2H 3H 4H KC KD 9S 8D 6C 2S AD QS"


@pytest.mark.parametrize("number", [0, 3, 28])
def test_the_stated_chances_change_no_advice_and_are_the_ones_that_are_checked(number, monkeypatch):
    def advice(analysis):
        return [replace(each, danger=0, gin=0, wins=0, undercut=0) for each in analysis.options]

    turns = coached("test", number).turns
    analyses = [analyse(turn.view, turn.against) for turn in turns]
    for turn, analysis in zip(turns, analyses, strict=True):
        turn.discards = [card for card in turn.discards if card != turn.view.taken]
        checked = [chance for _, chance, _ in stated_at(turn, read=True)]
        if turn.knock and turn.knock not in [each.estimate for each in analysis.options]:
            checked.pop()  # the upcard is better taken to play on, so no knock is shown yet
        assert checked == [
            *analysis.holds.values(),
            *(analysis.option(f"discard {card}").danger for card in turn.discards),
            *([analysis.option(turn.on.move).gin] if turn.on else []),
            *(each.undercut for each in analysis.options if each.estimate == turn.knock),
        ]
        assert sum(analysis.holds.values()) + len(turn.view.opponent_holds) == pytest.approx(10)
        assert all(0 <= each.gin <= each.wins <= 1 for each in analysis.options)
    monkeypatch.setattr(chances, "fits", lambda against: None)
    for turn, analysis in zip(turns, analyses, strict=True):
        unfitted = analyse(turn.view, turn.against)
        assert advice(unfitted) == advice(analysis)
        assert unfitted.holds == analyse(turn.view).holds != analysis.holds


@pytest.mark.parametrize("against", AGAINST)
def test_what_is_certain_stays_so(against):
    def option(move, hand=HAND, **known):
        return analyse(position(hand, **known), against).option(move)

    assert option("discard KC", opponent_took="JC QC").danger == 1
    assert option("discard KC", opponent_discarded="QC KS").danger == 0
    assert option("discard KC", stock_size=2).gin == 0
    melds = "4H 5H 6H 9S 9C 9D TC JC QC"
    assert [option("knock 2S", f"{melds} {card} 2S").gin for card in ("KC", "AD")] == [1, 0]
    all_seen = position(HAND, opponent_took="3C 4C 5C 5D 6D 7D 7S 7C 7H JH")
    assert set(analyse(all_seen, against).holds.values()) == {0}


@pytest.mark.parametrize("against", AGAINST)
def test_no_bend_turns_the_order_of_two_chances_round(against):
    for each in chances.fits(against).values():
        assert min(accumulate(each.bends[1:])) > 0


@pytest.mark.parametrize("against", AGAINST)
def test_a_knock_wins_unless_it_is_undercut_and_gin_never_is(against):
    melds = "4H 5H 6H 9S 9C 9D TC JC QC"
    low, high, gin = (
        analyse(position(f"{melds} {card} KS", stock_size=8), against).option("knock KS")
        for card in ("2D", "8D", "KC")
    )
    assert 0 == gin.undercut < low.undercut < high.undercut
    assert [each.wins + each.undercut for each in (low, high, gin)] == pytest.approx([1, 1, 1])


def test_the_beginner_gives_more_time_for_gin():
    view = position(HAND)
    assert analyse(view, "beginner").best.gin > analyse(view, "simple").best.gin + 0.1


def test_the_fit_finds_the_chances_that_made_its_cases():
    def truth(x):
        return 1 / (1 + exp(1 - 0.6 * x))

    luck, cases = Random(1), Cases()
    for _ in range(4000):
        x = luck.uniform(-4, 4)
        cases.add([1, x], luck.random() < truth(x))
    fitted = fit(cases, prior=20, knots=[0])
    for x in (-3, 0, 3):
        assert fitted.chance([1, x]) == pytest.approx(truth(x), abs=0.03)


def test_a_deals_cases_that_share_one_ending_count_as_one():
    once, tenfold = (
        band([Tally(n, 0.5 * n, n * (deal < 30)) for deal in range(100)]) for n in (1, 10)
    )
    assert tenfold == pytest.approx(once)
    assert (once.low, once.high) == pytest.approx((0.219, 0.396), abs=0.001)  # Wilson's, 30 of 100
    assert once.misses


@pytest.mark.parametrize(("stated", "passes"), [(0.3, True), (0.4, False)])
def test_the_check_passes_many_true_bands_and_fails_one_false_one(stated, passes, tmp_path):
    luck, keys = Random(1), [(kind, name) for kind in CHANCES for name in AGAINST]
    costs = [Cost(kind, 0, 0) for kind in (GAIN, *COSTS)]

    def deal(number):
        cases = {key: [(p, luck.random() < p) for p in (0.1, 0.5, 0.7, 0.9)] for key in keys}
        cases["gin", "simple"].append((stated, luck.random() < 0.3))
        return Found(LEVELS[number % 3], {key: tallied(cases[key]) for key in keys}, costs)

    assert report([deal(number) for number in range(900)], tmp_path / "plot.svg") is passes


def test_a_checked_hand_has_as_many_cards_as_stated():
    deals = [found("test", number) for number in (4, 5, 10)]
    whole = overall([deal.chances.get(("holds", "expert"), {}) for deal in deals])
    assert whole.stated == pytest.approx(whole.happened)


@pytest.mark.parametrize("against", ["beginner", "simple"])
def test_the_only_partners_that_a_pick_up_can_have_are_very_likely_held(against):
    view = position("2H 3H 4H JS JD QC AS 5D 7S 8S KH", "pagat", opponent_took="JC", stock_size=25)
    holds = analyse(view, against).holds
    assert min(holds[Card("9C")], holds[Card("TC")]) > 0.8
