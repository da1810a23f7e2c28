"""Finished deals are kept whole, once each, within the limit, and go with their learner."""

import pytest

from ginlib import Match
from ginlib.course.games import saved
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress import backup
from ginlib.course.progress.journal import FIRST, journal_of
from ginlib.course.progress.loading import load
from ginlib.course.table.game import YOU
from ginlib.play.coach.review import decisions, reviewed
from ginlib.storage.store import MemoryStore
from tests.course.games.played import finished, keep_deals
from tests.present.table.at_table import Seat


@pytest.mark.parametrize("rules", ["pagat", "oklahoma", "hollywood"])
def test_a_deal_in_mid_game_comes_back_at_its_score_with_the_reviews_verdicts(rules):
    store, game = MemoryStore(), finished(finished(Match.start(rules, 3)).match.next_deal())
    KeptDeals(store, FIRST).add(game)
    keep_deals(KeptDeals(store, FIRST), [])
    (deal,) = KeptDeals(store, FIRST).all()
    assert (deal.match.deal, deal.match.sheet) == (game.match.deal, game.match.sheet)
    assert deal.decisions == decisions(game.match, YOU)
    played = [reviewed(each, "simple").played for each in deal.decisions]
    assert [(each.loss, each.mistake) for each in deal.verdicts] == [
        (round(each.loss, 1), each.is_mistake) for each in played
    ]


def test_only_the_latest_stay_and_the_same_cards_count_once(monkeypatch):
    monkeypatch.setattr(saved, "MOST_DEALS", 3)
    kept = keep_deals(KeptDeals(MemoryStore(), FIRST), [1, 2, 3, 4, 3], judged=False)
    dealt = [Match.start("pagat", seed).deal.dealt for seed in (2, 3, 4)]
    assert [deal.match.deal.dealt for deal in kept.all()] == dealt


def test_the_table_keeps_a_deal_at_once_and_judges_it_afterwards():
    table = Seat.dealt().press("Take").tap("KS").press("Knock").press("Do it for me")
    table.use(table.find("span", data_after=str(table.presenter.pause))[0])
    (deal,) = table.presenter.kept.all()
    assert deal.points == table.match.deal.result.points and deal.verdicts is None
    (deal,) = table.wait().presenter.kept.all()
    assert [each.theme for each in deal.verdicts] == ["upcard", "knock"]


def test_a_deal_between_two_people_is_nobodys():
    assert not Seat.dealt(opponent="person").finish_deal().presenter.kept.all()


def test_deals_are_backed_up_and_erased_with_their_learner():
    here, there = MemoryStore(), MemoryStore()
    mine = keep_deals(KeptDeals(here, FIRST), [1, 2]).all()
    keep_deals(KeptDeals(there, FIRST), [2], judged=False)
    file = backup.write_backup(here, journal_of(here).read().current).encode()
    loaded = [load(there, backup.read_backup(file, "a.json")) for _ in range(2)]
    assert [(each.deals, each.left_out) for each in loaded] == [(1, 0), (0, 0)]
    assert KeptDeals(there, FIRST).all()[0] == mine[0]
    journal_of(here).erase(FIRST, keep_name=False)
    assert not here.keys()


def test_a_damaged_deal_is_reported_and_left():
    store = MemoryStore()
    kept = keep_deals(KeptDeals(store, FIRST), [1], judged=False)
    (key,) = store.keys()
    store.write(key, store.read(key).replace("draw", "take", 1))
    assert not kept.all() and "damaged" in str(kept.troubles()[0]) and store.keys() == [key]
