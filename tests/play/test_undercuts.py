import random
from math import exp

import pytest

from ginlib import Deal, GinError, bot
from ginlib.play.analysis import analyse
from ginlib.play.coach import advice as coach
from ginlib.play.coach.knock import knock_or_not
from ginlib.play.coach.wording import chance
from ginlib.play.expert.undercuts import LEVELS, Correction
from ginlib.play.position import position
from ginlib.text.catalogue import plain
from tools.fitting.undercuts import Knock, fit

MELDS = "4H 5H 6H 9S 9C 9D TC JC QC"
LATE = position("4H 5H 6H KS KC KD AC 2S 2D 4C QH", stock_size=4)


def test_who_the_opponent_is_changes_the_risk_and_with_it_the_advice():
    beginner, expert = (analyse(LATE, against) for against in ("beginner", "expert"))
    assert beginner.option("knock QH").undercut < 0.1 < 0.3 < expert.option("knock QH").undercut
    assert (beginner.best.move.verb, expert.best.move.verb) == ("knock", "discard")
    assert f"undercut is {chance(beginner.best.undercut)}" in plain(coach.hint(beginner))


def test_waiting_pays_more_against_the_beginner_and_the_discards_keep_their_order():
    view = position(LATE.hand, stock_size=17)
    beginner, expert = (analyse(view, against) for against in ("beginner", "expert"))
    assert (beginner.best.move.verb, expert.best.move.verb) == ("discard", "knock")
    one, other = ([o.move for o in a.options if not o.knocks] for a in (beginner, expert))
    assert one == other


def test_the_expert_plays_the_default_analysis_even_where_the_coach_would_not():
    deal, parted = Deal.shuffled("modern", "undercuts"), 0
    views = [LATE]
    while deal.to_move is not None and deal.knocker is None:
        views.append(deal.view(deal.to_move))
        deal = deal.play(bot("expert").choose(views[-1]))
    for view in views:
        parted += analyse(view, "beginner").best.move != analyse(view).best.move
        assert bot("expert").choose(view) == analyse(view).best.move
        assert analyse(view).judge.correction is None
    assert parted


def test_a_person_is_taken_for_a_capable_player_and_the_hint_says_so():
    assert analyse(LATE, "person").options == analyse(LATE, "expert").options
    assert "Against a capable player" in plain(coach.hint(analyse(LATE, "person")))
    assert "Against this opponent" in plain(coach.hint(analyse(LATE, "simple")))


def test_a_typed_position_allows_for_the_history_that_is_missing():
    typed = knock_or_not(LATE.hand, "pagat", stock_size=4).knock
    assert typed.undercut > analyse(LATE, "expert").option(typed.move).undercut


@pytest.mark.parametrize("against", LEVELS)
def test_gin_is_worth_the_same_against_anybody(against):
    view = position(f"{MELDS} KC 2S")
    assert analyse(view, against).best.points == analyse(view).best.points


def test_a_win_and_an_undercut_keep_their_size_when_their_chances_change():
    even_odds, won, lost = 0, 0.5 * 12, 0.5 * 4
    _, won, lost = Correction(shift=-1.0986, slope=1).of([even_odds, won, lost])  # 1 to 3
    assert (won, lost) == pytest.approx((0.75 * 12, 0.25 * 4), abs=0.01)


def test_an_unknown_opponent_is_refused_with_the_known_ones():
    with pytest.raises(GinError, match="beginner"):
        analyse(LATE, "novice")


def test_the_fit_finds_the_line_that_made_its_cases():
    luck = random.Random(1)
    odds = [luck.uniform(-4, 4) for _ in range(3000)]
    some = [Knock("", x, luck.random() < 1 / (1 + exp(1 - 0.6 * x))) for x in odds]
    assert fit(some) == pytest.approx((-1, 0.6), abs=0.12)
