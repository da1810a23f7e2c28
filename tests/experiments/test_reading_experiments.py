"""The players of "Reading the other hand" differ as it says, and its clues still hold."""

from ginlib import Card, parse_cards
from ginlib.course import findings
from ginlib.play.position import position
from ginlib.rules.bits import cards_in
from tools.experiments import reading
from tools.experiments.habits import OPPONENTS

HAND = "AS 2S 3S 4D 4H 4C 2H 6C QC KD"


def test_a_pick_up_outranks_the_other_clues():
    view = position(HAND, upcard="9H", opponent_took="QH", opponent_discarded="JS")
    groups = {name: {*cards_in(mask)} for name, mask in reading.groups(view).items()}
    assert groups["took"] == {*parse_cards("QS QD JH KH")}
    assert groups["discarded"] == {*parse_cards("TS JC JD")}


def test_only_a_player_who_always_dodges_keeps_a_king_for_it():
    view = position("AS 2S 3S 4D 4H 4C 2H 6C 7C QC KD", opponent_took="QH KH")
    thrown = {when: reading.Dodges(when).choose(view).card for when in ("never", "ties", "always")}
    assert thrown["never"] == thrown["ties"] == Card("KD") and thrown["always"] == Card("7C")


def test_a_small_run_on_another_seed_agrees_with_the_stored_clues():
    again = reading.clues(OPPONENTS["simple"], "test", 100)
    for figure in ("took", "none", "passed", "discarded", "late low"):
        fresh = findings.Estimate(**again[figure])
        assert fresh.less(findings.found("clues", figure)[0]).sign(4) == 0
