import pytest

from ginlib import Card, Deal, Rules, parse_cards
from ginlib.play.analysis import analyse
from ginlib.play.coach import advice as coach
from ginlib.play.coach.knock import knock_or_not
from ginlib.play.position import position
from ginlib.text.catalogue import plain, say
from tools.coach_check import brute_force
from tools.coach_check.claims import Case, is_true, leaves_a_broken_meld_unsaid
from tools.coach_check.survey import survey

MELDS = "4H 5H 6H 9S 9C 9D TC JC QC"


def after_drawing(non_dealer, dealer, upcard, stock, *, thrown):
    """Both pass, and every turn is a draw from the stock."""
    deal = Deal.stacked(non_dealer, dealer, upcard, stock).play("pass").play("pass").play("draw")
    for card in thrown.split():
        deal = deal.play(f"discard {card}").play("draw")
    return deal.view(deal.to_move)


DEAD_KING = after_drawing(
    "3C 3S 8C 2C KH TH TC QS 7H 7C",
    "4D 4H TS 2D 6D QH 3D 4C KC 7D",
    "5H",
    "8H 5C 5D 2H 6H JS 9S JH JD KD 9D AD KS",
    thrown="KH KC 5D QH QS 2D TC 3D 2C KD TH JH",
)
LEVEL_DISCARDS = after_drawing(
    "AD 9H 7D 8C JS 3C 6H TS 3S TC",
    "AS TH JD 5D 2D 7S 4D TD 5S KH",
    "AC",
    "3D KD QH",
    thrown="JS KD",
)


def hint_and_case(view, against="beginner"):
    analysis = analyse(view, against)
    return coach.hint(analysis), Case(view, analysis.best, coach.rival(analysis))


def test_no_sentence_is_false_in_seeded_decisions():
    findings = survey(120, "tests")
    assert findings.examples == {}
    assert len(findings.said) >= 25


def test_a_king_that_can_never_meld_is_not_kept_for_its_melds():
    lines, case = hint_and_case(DEAD_KING)
    assert not brute_force.melds_with("KS", brute_force.DECK - case.pile)
    assert "Keep KS" not in plain(lines)
    assert all(is_true(line, case) for line in lines)


def test_a_figure_that_favours_the_other_move_is_not_quoted():
    lines, case = hint_and_case(LEVEL_DISCARDS)
    assert case.other.estimate.points > case.best.estimate.points
    assert "Points to expect" not in plain(lines)
    assert all(is_true(line, case) for line in lines)


def test_the_checker_refuses_false_unknown_and_missing_reasons():
    _, case = hint_and_case(DEAD_KING)
    keep = "Keep {card}: one more card would meld it. Still unseen: {cards}."
    assert not is_true(say(keep, card=Card("KS"), cards=parse_cards("QD")), case)
    assert not is_true(say("Keep {card}: its melds are likelier.", card=Card("KS")), case)

    _, case = hint_and_case(LEVEL_DISCARDS)
    own, others = (round(side.estimate.points) for side in (case.best, case.other))
    points = "Points to expect: {own}, against {others} for the other move."
    assert not is_true(say(points, own=own, others=others), case)

    analysis = analyse(position(f"{MELDS} KD KS"))
    assert leaves_a_broken_meld_unsaid(
        [], Case(analysis.view, analysis.best, analysis.option("discard 5H"))
    )


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ("discard 9S", "Discarding 9S breaks the meld 9S 9C 9D."),
        ("discard 5H", "Discarding 5H breaks the meld 4H 5H 6H 7H."),
        ("discard 7H", "7H belongs to the meld 4H 5H 6H 7H."),
    ],
)
def test_a_discard_from_a_meld_is_called_that(played, said):
    analysis = analyse(position("4H 5H 6H 7H 9S 9C 9D 2C 8D QC KS"))
    assert plain(coach.reasons(analysis, analysis.best, analysis.option(played))).startswith(said)


def test_an_out_that_pays_only_after_the_discard_is_counted():
    option = analyse(position("AS AC AD 3H 4H 5H 7H 8H 9H 4S 6C")).option("discard 6C")
    assert {out.card.code: out.deadwood for out in option.outs}["4C"] == 3


@pytest.mark.parametrize(
    ("loose", "stock"), [("AD KS", 20), ("AD KS", 28), ("6D KS", 20), ("3D", 24)]
)
def test_at_99_to_95_a_safe_knock_is_the_advice_and_is_not_close(loose, stock):
    advice = knock_or_not(f"{MELDS} {loose}", "pagat", stock_size=stock, standing=(99, 95))
    assert advice.options[0] is advice.knock
    assert not advice.close
    assert "wins the game" in plain(advice.verdict())


def test_the_hint_and_the_review_agree_that_such_a_knock_is_not_close():
    analysis = analyse(position(f"{MELDS} AD KS", standing=(99, 95)), "typed")
    assert "wins the game" in plain(coach.hint(analysis))
    assert "close" not in plain(coach.hint(analysis))
    assert analysis.option("discard KS").is_mistake


def test_a_risky_knock_at_99_is_still_weighed():
    advice = knock_or_not(f"{MELDS} KD", "pagat", stock_size=10, standing=(99, 95))
    assert plain(advice.verdict()).startswith("Play on.")


def test_a_tie_that_is_no_undercut_is_no_part_of_the_risk_and_wins_no_game():
    usual, level = (
        knock_or_not(
            f"{MELDS} 2D", Rules(tie_undercuts=tie), stock_size=14, standing=(99, 95)
        ).knock
        for tie in (True, False)
    )
    assert level.undercut < 1 / 8 < usual.undercut
    assert not level.clinches


def test_gin_is_not_said_to_earn_a_bonus_that_the_rules_do_not_give():
    assert "bonus" not in plain(knock_or_not(f"{MELDS} KC", Rules(gin_bonus=0)).verdict())
