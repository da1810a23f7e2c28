from math import exp

import pytest

from ginlib import PRESETS, AgainstTheRules, Deal, GinError, Match, bot, parse_cards
from ginlib.play.analysis import analyse
from ginlib.play.expert.features import GROUPS
from ginlib.play.expert.model import logistic
from ginlib.play.position import position

CAN_KNOCK = "2H 3H 4H 5H KC KD KS AC AD 2S 9H"
MIDDLING = "2H 3H 4H KC KD 9S 8D 6C 2S AD"


@pytest.mark.parametrize("rules", ["pagat", "gra", "modern", "oklahoma", "straight"])
def test_every_legal_move_is_valued_and_the_best_is_the_experts(rules):
    match = Match.start(rules, rules)
    while match.deal.knocker is None and match.to_move is not None:
        view = match.view(match.to_move)
        analysis, move = analyse(view), bot("expert").choose(view)
        assert sorted(str(o.move) for o in analysis.options) == sorted(map(str, view.legal_moves()))
        assert (analysis.best.move, analysis.best.loss) == (move, 0)
        assert [o.loss for o in analysis.options] == sorted(o.loss for o in analysis.options)
        assert sum(analysis.holds.values()) + len(view.opponent_holds) == pytest.approx(10, abs=0.2)
        match = match.play(move)


def test_outs_are_the_unseen_cards_that_meld():
    option = analyse(position(MIDDLING + " QS", pile="KS")).option("discard QS")
    assert [(str(out.card), out.deadwood) for out in option.outs] == [
        ("AH", 36),
        ("5H", 36),
        ("KH", 17),
    ]
    assert (str(option.dead_outs), option.deadwood) == ("KS", 46)


def test_danger_is_certain_beside_two_pick_ups_and_nil_for_a_dead_card():
    def danger(**known):
        return analyse(position(MIDDLING + " QS", **known)).option("discard KC").danger

    assert danger(opponent_took="JC QC") == 1
    assert danger(opponent_took="QC") > danger() > danger(opponent_discarded="QC KS") == 0


def test_a_late_high_knock_risks_more_than_an_early_low_one_and_gin_nothing():
    def risk(last_cards, stock):
        view = position(f"2H 3H 4H 5C 6C 7C KC KD KS 9H {last_cards}", stock_size=stock)
        return analyse(view).option("knock 9H").undercut

    assert risk("TD", 6) > 0.2 > 0.03 > risk("2D", 26) > risk("KH", 6) == 0


def test_breaking_a_meld_is_a_mistake_and_the_twin_of_the_best_move_is_not():
    analysis = analyse(position("2H 3H 4H 5S 5C 5D AS 2C 7H KC KD"))
    assert analysis.option("discard 3H").is_mistake
    assert abs(analysis.option("discard KC").loss - analysis.option("discard KD").loss) < 0.3


def test_the_drivers_add_up_to_the_lead_and_name_its_cause():
    analysis = analyse(position("2H 3H 4H 5C 5D 5S AD 2C 7S KH QC", opponent_took="KS KD"))
    safe, feeding = analysis.option("discard QC"), analysis.option("discard KH")
    drivers = analysis.drivers(safe, feeding)
    assert sum(drivers.values()) == pytest.approx(safe.value - feeding.value)
    assert max(drivers, key=drivers.get) == "danger"
    places = sorted(place for group in GROUPS.values() for place in group)
    assert places == list(range(len(places)))


def test_a_take_comes_with_the_discard_that_follows():
    best = analyse(position(MIDDLING, upcard="KS")).best
    assert (str(best.move), best.then.verb) == ("take", "discard")
    assert set(parse_cards("KS KC KD")) < set(best.kept)


def test_a_spade_doubles_the_points_in_oklahoma():
    heart, spade = (analyse(position(CAN_KNOCK, "oklahoma", first_upcard=c)) for c in ("TH", "TS"))
    assert spade.best.points == 2 * heart.best.points


def test_the_last_discard_without_a_knock_is_worth_nothing():
    assert analyse(position(CAN_KNOCK, stock_size=2)).option("discard 9H").points == 0


def test_a_position_in_which_nearly_every_card_is_known():
    rest = parse_cards(Deal.stacked(MIDDLING, "AS AH AC 2C 2D 3S 3C 3D 4S 4C", "QS").stock)
    for took in ("AS AH AC 2C 2D 3S 3C 3D 4S 4C", ""):
        view = position(MIDDLING + " QS", pile=rest[:29], opponent_took=took)
        assert len(analyse(view).options) == 11


@pytest.mark.parametrize(
    ("hand", "known", "fault"),
    [
        ("7C 8C", {}, "That is 2 cards"),
        (MIDDLING, {}, "give the upcard too"),
        (MIDDLING, {"upcard": "KC"}, "KC is there twice"),
        (CAN_KNOCK, {"opponent_took": "9H"}, "9H is there twice"),
        (CAN_KNOCK, {"taken": "7C"}, "must be one of"),
        (CAN_KNOCK, {"stock_size": 40}, "from 2 to 31"),
        (CAN_KNOCK, {"standing": (100, 0)}, "from 0 to 99"),
        (CAN_KNOCK, {"rules": PRESETS["gra"]}, "Say which card"),
    ],
)
def test_an_impossible_position_is_refused(hand, known, fault):
    with pytest.raises(GinError, match=fault):
        position(hand, **known)


def test_an_illegal_move_has_no_value():
    with pytest.raises(AgainstTheRules, match="just taken"):
        analyse(position(CAN_KNOCK, taken="9H")).option("discard 9H")


def test_our_logistic_is_the_usual_one():
    for x in range(-40, 41):
        assert logistic(x / 4) == pytest.approx(1 / (1 + exp(-x / 4)), abs=1e-3)
