"""Reviewing a kept deal later, and "Try my deal"."""

import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from ginlib import Match, Rules
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.journal import FIRST
from ginlib.course.table.game import YOU, fingerprint
from ginlib.play.coach.wording import signed
from ginlib.present.core.presenter import Host
from ginlib.present.table.deal_link import read_link, write_link
from ginlib.rules.presets import PRESETS
from ginlib.storage.store import FolderStore, MemoryStore
from tests.course.games.played import finished, keep_deals
from tests.present.table.at_table import Seat, stacked

SAMPLES = Path(__file__).parents[2] / "data"
SITE = "https://example.org/gin/"


def host_of(link, store=None):
    return Host(store or MemoryStore(), SITE, dict(parse_qsl(link.partition("#")[2])))


def opened(link, store=None):
    return Seat(host_of(link, store), follow_link=True, deal_at_once=True).wait()


def copied(table):
    (effect,) = table.press("Copy the link").effects
    return effect["text"]


def second_deal(rules="pagat", **players):
    return finished(finished(Match.start(rules, 3)).match.next_deal(), **players)


@pytest.fixture
def sender():
    """Broke up a meld, where a knock was there."""
    deal = stacked(dealer="7H 8S QH JS KH 2D 3D 8D 5S 3C")
    table = Seat.dealt(deal, host=Host(site_url=SITE)).press("Take")
    return table.tap("9S").press("Discard").finish_deal()


@pytest.mark.parametrize("rules", [*PRESETS, Rules(tie_undercuts=False, eleven_card_deal=True)])
def test_a_link_holds_the_deal_its_score_and_its_opponent_and_not_the_games_seed(rules):
    game = second_deal(rules, opponent="beginner")
    sent = read_link(host_of(write_link(Host(), game) + ")."))
    assert sent.begins_like(game) and sent.match.deal == game.match.deal
    assert sent.match.seed != game.match.seed


@pytest.mark.parametrize("opponent", ["beginner", "expert"])
def test_the_same_moves_meet_the_same_replies_through_a_reload(opponent):
    game = second_deal(learner="simple", opponent=opponent)
    friend = opened(write_link(Host(), game)).press("Play this deal").wait().move()
    friend = opened("", friend.host.store)
    own, other = game.match.standing(YOU)
    assert f"You {own}, {game.name(1)} {other}" in friend.text
    assert friend.finish_deal().match.deal == game.match.deal
    assert "You both made the same moves" in friend.press("Compare").wait().text


def test_nothing_is_spoilt_or_stored_before_the_friend_plays_and_their_game_stays(sender):
    link = copied(sender.press("Send to a friend"))
    assert sender.status == "Copied." and link.startswith(f"{SITE}play.html#v=1&deal=")
    own = opened("").move().wait()
    store, before = own.host.store, own.match
    changes, friend = store.changes, opened(link, store)
    assert "Can you do better" in friend.status and store.changes == changes
    assert not [node for node in friend.find() if "gin-card" in node.attributes.get("class", "")]
    assert opened(link, store).press("Not now").match == before
    friend.press("Play this deal")
    assert {"kind": "forget link"} in friend.effects and "Compare" not in friend.text
    moves = friend.press("Take").match.deal.moves
    friend = opened(link, store)  # once more, from the message
    assert friend.match.deal.moves == moves
    assert friend.finish_deal().press("Your own game").match == before


def test_both_see_the_two_plays_decision_by_decision(sender):
    link, theirs = copied(sender.press("Send to a friend")), signed(sender.presenter.game.points)
    assert "Is it your own link?" in opened(link, sender.host.store).text
    friend = opened(link).press("Play this deal").finish_deal().press("Compare").wait()
    mine = signed(friend.presenter.game.points)
    assert mine != theirs and friend.status == f"Your points: {mine}. Your friend's: {theirs}."
    assert "Turn 1: the first difference" in friend.text
    assert "Your friend: Discard [9 of spades]." in friend.text
    assert "1 Knock, discarding [king of spades] Discard [9 of spades] (breaks" in friend.text
    assert len(friend.presenter.kept.all()) == 1

    reply = copied(friend.press("Send your result"))
    assert "the first difference" in friend.press("Back").text
    back = opened(reply, sender.host.store).press("Compare").wait()
    assert back.status == f"Your points: {theirs}. Your friend's: {mine}."
    assert "breaks the meld" in back.press("Review").wait().text


def test_an_opponent_that_played_otherwise_is_not_passed_off_as_the_same():
    game = finished(Match.start("pagat", 3), learner="simple", opponent="beginner")
    friend = opened(write_link(Host(), replace(game, opponent="simple"))).press("Play this deal")
    assert "did not play alike" in friend.finish_deal().press("Compare").wait().text


def test_a_bad_link_says_so_until_it_is_dismissed():
    link = write_link(Host(), second_deal())
    start, _, code = link.rpartition(".")[0].partition("deal=")
    parts = code.split(".")
    wrong = [(2, "7"), (3, parts[3][1:]), (4, "1"), (4, "3a"), (4, "9"), (5, "00100"), (6, "x")]
    codes = [".".join([*parts[:place], text, *parts[place + 1 :]]) for place, text in wrong]
    forged = [f"{start}deal={each}.{fingerprint(each)}" for each in codes]
    for bad in [link[:-1], link[:90], link.replace("simple", "expert"), *forged]:
        table = opened(bad)
        assert "cut short or damaged" in table.status and not table.host.store.keys()
    assert table.press("Go to the table").wait().hand
    assert "newer edition" in opened(link.replace("v=1", "v=2")).status


def test_in_a_notebook_the_link_is_pasted(tmp_path):
    table = Seat(Host(FolderStore(tmp_path))).press("Menu").press("Finished deals")
    assert "damaged" in table.submit(link="hello").status
    link = write_link(Host(), game := second_deal())
    table.submit(link=f"Try this: {link[:70]}\n{link[70:]} and tell me").press("Play this deal")
    assert table.presenter.game.begins_like(game)


def test_a_kept_deal_is_reviewed_later_and_played_again_at_its_score():
    store, game = MemoryStore(), second_deal(opponent="beginner")
    KeptDeals(store, FIRST).add(game)
    (kept,) = keep_deals(KeptDeals(store, FIRST), []).all()
    table = opened("#v=1&show=deals", store).press("1. Beginner").wait()
    assert "Every decision" in table.text and table.find("a", href=f"{SITE}today.html")
    assert read_link(host_of(copied(table.press("Send to a friend")))).begins_like(game)
    table.press("Back").press("Play again from here")
    table = opened("", store)
    assert table.presenter.game.begins_like(game)
    assert "Send to a friend" not in table.finish_deal().text
    assert table.presenter.kept.all() == [kept]
    table.press("Menu").press("Finished deals").press("1. ").press("Step through").press("Next")
    assert table.presenter.replay.game.match.deal == game.match.deal.after(1)


def test_older_deals_are_listed_on_request(monkeypatch):
    monkeypatch.setattr("ginlib.present.table.finished.LISTED_AT_ONCE", 2)
    store = MemoryStore()
    keep_deals(KeptDeals(store, FIRST), range(3), judged=False)
    table = opened("#v=1&show=deals", store)
    assert "3. Steady" in table.text and "1. Steady" not in table.text
    assert "1. Steady" in table.press("Show older deals").text


def test_the_first_version_of_a_kept_deal_a_friends_deal_and_its_link(tmp_path):
    store = FolderStore(shutil.copytree(SAMPLES / "progress/deals-version-1", tmp_path / "kept"))
    (kept,) = KeptDeals(store, FIRST).all()
    sent = read_link(host_of((SAMPLES / "deal-links/version-1.txt").read_text().strip()))
    table = opened("", store)
    assert kept.game == sent == table.presenter.game.friends_play
    assert (kept.opponent, kept.points, kept.match.standing(YOU)) == ("beginner", 21, (16, 0))
    assert [(each.loss, each.theme) for each in kept.mistakes] == [
        (7.5, "score"),
        (3.9, "keep"),
        (3.4, "upcard"),
    ]
