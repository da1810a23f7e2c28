import re
from dataclasses import replace

import pytest

from ginlib import PRESETS, Deal, Match, Rules, bot, deadwood, parse_cards
from ginlib.play.analysis import analyse
from ginlib.play.autoplay import play_match
from ginlib.play.coach import advice as coach
from ginlib.play.coach.knock import knock_or_not
from ginlib.play.coach.reasons import improving
from ginlib.play.coach.review import COSTLIEST, costliest, decisions, reviewed
from ginlib.play.coach.wording import chance
from ginlib.play.position import position
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import discards
from ginlib.text.catalogue import plain


def cards_named(value):
    if isinstance(value, Card):
        return {value}
    parts = (
        value.parts() if hasattr(value, "parts") else value if type(value) in (list, Cards) else ()
    )
    return {card for part in parts for card in cards_named(part)}


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(eleven_card_deal=True)])
def test_every_decision_gets_the_experts_move(rules):
    deal = Deal.shuffled(rules, "coach")
    while deal.to_move is not None and deal.knocker is None:
        view = deal.view(deal.to_move)
        analysis = analyse(view)
        assert analysis.best.move == bot("expert").choose(view)
        assert len(plain(coach.hint(analysis)).split(". ")) >= 2
        deal = deal.play(analysis.best.move)


def test_the_cards_said_to_help_are_unseen_and_do_lower_the_deadwood():
    view = position("4H 5H 9S 9C TC JC AD 2S 7D QH KS", pile="3H 9H")
    analysis = analyse(view)
    said = cards_named(improving(view, analysis.best))
    assert said == set(parse_cards("6H 8C QC"))
    kept = analysis.best.kept
    assert all(min(discards([*kept, card]).values()) < deadwood(kept) for card in said)


def test_what_the_opponent_took_is_the_reason_when_danger_drives_the_choice():
    hand = "4H 5H 6H 9S 9C 2D 3C AD 2C KS JH"
    analysis = analyse(position(hand, opponent_took="KH KD 5S"))
    assert str(analysis.best.move) == "discard JH"
    said = plain(coach.reasons(analysis, analysis.best, analysis.option("discard KS")))
    assert "for KS over 95%" in said
    assert "The opponent took KH KD." in said
    assert "deadwood" not in said


def test_advice_to_play_on_says_that_it_passes_up_a_knock():
    late = analyse(position("4H 5H 6H 9S 9C 9D TC JC QC KD KS", stock_size=14))
    assert plain(coach.hint(late)).startswith("The coach would not knock yet, but discard K")


def test_an_upcard_that_is_turned_down_is_never_said_to_raise_the_deadwood():
    for seed in range(12):
        deal = Deal.shuffled("pagat", seed)
        while deal.knocker is None and deal.to_move is not None:
            view = deal.view(deal.to_move)
            if view.phase == "draw":
                said = plain(coach.hint(analyse(view, "simple")))
                found = re.search(r"would draw.* no meld.* turns deadwood (\d+) into (\d+)", said)
                assert not found or int(found[2]) < int(found[1]), said
            deal = deal.play(bot("simple").choose(view))


def test_a_chance_is_not_stated_more_exactly_than_it_is_known():
    said = [str(chance(share)) for share in (0, 0.024, 0.283, 0.98)]
    assert said == ["under 5%", "under 5%", "about 30%", "over 95%"]


def test_the_bonuses_change_the_advice_on_knocking():
    hand = "3H 4H 5H 6H 7C 8C 9C TC JC 4D KS"
    for gin_bonus, wanted in [(0, "knock"), (100, "discard")]:
        advice = knock_or_not(hand, Rules(gin_bonus=gin_bonus), stock_size=28)
        assert advice.options[0].move.verb == wanted


def test_a_late_knock_on_ten_is_riskier_than_an_early_knock_on_one():
    melds = "4H 5H 6H 9S 9C 9D TC JC QC"
    late = knock_or_not(f"{melds} KD", "pagat", stock_size=6)
    early = knock_or_not(f"{melds} AD", "pagat", stock_size=28)
    assert (late.knock.deadwood, early.knock.deadwood) == (10, 1)
    assert late.knock.undercut > 0.3 > 0.1 > early.knock.undercut


def played(*moves, top="2S KD", other="7H 8H QH QS KH 2D 3D 8D 5S 3C"):
    deal = Deal.stacked("4H 5H 9S 9C 9D TC JC QC AD KS", other, "6H", top)
    match = Match.start("pagat", 1, first_dealer=1, deal=deal)
    for move in moves:
        match = match.play(move)
    return match


def test_the_review_finds_the_blunder_and_skips_moves_that_were_forced():
    verdicts = [
        reviewed(each) for each in decisions(played("pass", "pass", "draw", "discard 9S"), 0)
    ]
    assert [(each.decision.turn, each.decision.count) for each in verdicts] == [(1, 0), (2, 3)]
    assert {str(each.decision.move) for each in costliest(verdicts)} == {"pass", "discard 9S"}


def test_the_review_does_not_depend_on_cards_that_the_player_could_not_see():
    moves = ("take", "knock KS")
    one, other = played(*moves), played(*moves, top="AS", other="7H 8H QH QS QD 2D 3D 4D 2S 3S")
    assert decisions(one, 0) == decisions(other, 0)


def test_the_coach_finds_no_mistake_in_its_own_play_and_at_most_three_in_a_beginners():
    rules = replace(PRESETS["pagat"], target=1)
    match = play_match(Match.start(rules, "review"), [bot("expert"), bot("beginner")])
    own, beginners = ([reviewed(each) for each in decisions(match, player)] for player in (0, 1))
    assert own
    assert costliest(own) == []
    assert 0 < len(costliest(beginners)) <= COSTLIEST


def test_of_two_cards_that_are_alike_neither_is_a_mistake():
    analysis = analyse(position("AH 2H 3H 4S 4C 5S 5C 2D 6H KS QC"))
    assert not any(analysis.option(f"discard {card}").is_mistake for card in ("KS", "QC"))
