from dataclasses import replace

import pytest

from ginlib import PRESETS, Card, GinError, Rules, showdown
from ginlib.play.record import read_record, write_record
from ginlib.rules.deal import Deal
from ginlib.rules.explain import arithmetic
from ginlib.rules.match import Match
from ginlib.rules.scoring import ScoreSheet
from ginlib.rules.showdown import outcome

NO_UNDERCUT = Rules(tie_undercuts=False)
KNOCKER, DEFENDER = "2C 3C 4C 9S 9H 9D JH QH KH 5D", "5S 6S 7S 8S TS TC TD 2H 2D AS"


def test_equal_deadwood_undercuts_unless_the_rules_say_otherwise():
    usual, tied = showdown(KNOCKER, DEFENDER), showdown(KNOCKER, DEFENDER, NO_UNDERCUT)
    assert (usual.outcome, usual.points) == ("undercut", 10)
    assert (tied.outcome, tied.points) == ("tie", 0)
    assert "Both have deadwood 5" in str(arithmetic(tied)[0])


def test_the_rule_changes_nothing_but_ties_and_gin_is_never_tied():
    for knocker in range(11):
        for defender in range(30):
            changed = outcome(knocker, defender, NO_UNDERCUT) != outcome(knocker, defender)
            assert changed == (knocker == defender > 0)


def test_a_spade_does_not_double_a_tie():
    rules = replace(PRESETS["oklahoma"], tie_undercuts=False)
    result = showdown(KNOCKER, DEFENDER, rules, first_upcard=Card("KS"))
    assert result.points == 0
    assert not any("doubles" in str(line) for line in arithmetic(result))


@pytest.mark.parametrize(("name", "assumed"), [("pagat", False), ("modern", True)])
def test_a_tie_with_no_source_says_so(name, assumed):
    lines = arithmetic(showdown(KNOCKER, DEFENDER, name))
    assert any("That is assumed" in str(line) for line in lines) == assumed


@pytest.mark.parametrize("next_dealer", ["winner", "loser", "alternate"])
def test_a_tied_deal_has_no_winner_and_the_same_dealer_deals_again(next_dealer):
    rules = replace(NO_UNDERCUT, next_dealer=next_dealer)
    deal = Deal.stacked(KNOCKER, DEFENDER, "KS", "KC", rules)
    for move in ("pass", "pass", "draw", "knock KC"):
        deal = deal.play(move)
    match = Match.start(rules, 1, first_dealer=1, deal=deal.settle())
    assert (match.deal.result.outcome, match.deal.result.winner) == ("tie", None)
    assert match.sheet.totals == (0, 0)
    assert match.next_deal().dealer == match.sheet.dealer(1) == 1
    assert read_record(write_record(match)).match.sheet == match.sheet


def test_a_tie_earns_no_box_and_ends_no_shutout():
    sheet = ScoreSheet(NO_UNDERCUT).record(None, 0, "tie").record(0, 100, "gin")
    assert sheet.totals == (100 + 20 + 200, 0)


@pytest.mark.parametrize(
    ("rules", "player", "points", "said"),
    [
        (Rules(), None, 0, "a tie is an undercut"),
        (NO_UNDERCUT, 0, 0, "no winner and no points"),
        (NO_UNDERCUT, None, 10, "no winner and no points"),
    ],
)
def test_a_tie_that_cannot_be_is_refused(rules, player, points, said):
    with pytest.raises(GinError, match=said):
        ScoreSheet(rules).record(player, points, "tie")


def test_the_rule_is_stored_only_where_it_is_changed():
    assert not any("tie_undercuts" in rules.values() for rules in PRESETS.values())
    assert Rules.from_values(NO_UNDERCUT.values()) == NO_UNDERCUT
