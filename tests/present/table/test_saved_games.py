"""No game is lost, and what the table opens is played as it was."""

import json
from pathlib import Path

import pytest

from ginlib import Match, Rules
from ginlib.course.table.game import Game
from ginlib.course.table.saved import MOST_FINISHED
from ginlib.play.record import write_record
from ginlib.present.core import links
from ginlib.present.core.presenter import Host
from tests.present.table.at_table import Seat, agree, stacked

RELEASED = Path(__file__).parents[2] / "data/progress/table-version-1/table.first.5e89deba"
FORGET = {"kind": "forget link"}


def opened(table, seed):
    record = write_record(Match.start("pagat", seed)).encode()
    return table.press("Menu").upload({"game.toml": record})


def earlier_seeds(table):
    return [game.match.seed for game in Seat(table.host).presenter.saved.earlier().values()]


def test_a_new_game_keeps_the_unfinished_one():
    table = Seat.dealt().press("Take").press("Menu").press("New game").press("Deal the cards")
    assert not table.match.deal.moves
    assert "You take [6 of hearts]" in table.press("Menu").press("Bring back").status


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace("take", "draw"), "damaged"),
        (lambda text: text.replace('"simple"', "[]"), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer edition"),
        (lambda text: text.replace("version = 1", "version = 2"), "newer edition"),
    ],
)
def test_a_save_that_cannot_be_read_is_reported_and_kept(spoil, reason):
    host = Seat.dealt().press("Take").host
    (key,) = host.store.keys("table.")
    spoilt = spoil(host.store.read(key))
    host.store.write(key, spoilt)
    table = Seat(host)
    assert reason in table.status
    table.press("Deal the cards").press("Menu").press("Save the damaged")
    assert table.effects[0]["text"] == host.store.read(key) == spoilt
    assert Seat(host).match == table.match
    assert reason in Seat(host).text


def test_resume_game_keeps_the_game_under_bring_back_too():
    table = Seat.dealt(seed="first").press("Take")
    for seed in ("second", "third"):
        opened(table, seed).press("Resume game")
    assert earlier_seeds(table) == ["second", "first"]
    table = Seat(table.host).press("Menu").press("Earlier games")
    assert "You 0 · Steady 0 Pagat · deal 1, move 1" in table.text
    table.use([button for button in table.find("button") if "Bring back" in button.children][1])
    assert "You take [6 of hearts]" in table.status
    assert earlier_seeds(table) == ["third", "second"]


def test_an_earlier_game_is_deleted_only_after_asking():
    table = opened(Seat.dealt(seed="first"), "second").press("Resume game")
    table.press("Menu").press("Earlier games").press("Delete").press("Keep it")
    assert earlier_seeds(table) == ["first"]
    assert earlier_seeds(table.press("Delete").press("Delete for good")) == []


def test_only_the_oldest_finished_games_make_room():
    table, ended = Seat.dealt(seed="unfinished"), stacked().play("take").play("knock KS").settle()
    for seed in range(MOST_FINISHED + 3):
        match = Match.start("pagat", seed, deal=ended)
        table.presenter.saved.begin(Game(match, "simple", one_deal=True))
    assert earlier_seeds(table) == [*"654321", "unfinished"]


def test_a_practice_deal_that_is_replaced_is_kept():
    table = Seat.dealt(seed="first").finish_deal().press("Menu").press("Step").press("Play from")
    opened(table.press("Pass"), "second").press("Resume game")
    game, practice = table.presenter.saved.earlier().values()
    assert (game.match.sheet.totals, str(practice.match.deal.moves[0])) == ((7, 0), "pass")


def test_all_that_the_first_release_set_aside_is_offered_and_its_bytes_are_ours():
    host, text = Host(), RELEASED.read_text("utf-8")
    for part, stored in {".previous": text, ".practice": text, ".damaged-0a1b": "{cut"}.items():
        host.store.write(RELEASED.name + part, stored)
    table = Seat(host, follow_link=True)
    assert "Practice" in table.text
    assert table.press("Menu").press("Save the damaged").effects[0]["text"] == "{cut"
    assert table.press("Bring back").presenter.game.names == ("Đorđe", "Ana")
    assert json.loads(host.store.read(RELEASED.name)) == json.loads(text)


def test_a_resumed_expert_game_is_played_by_the_expert():
    record = Seat.dealt(opponent="expert").press("Menu").press("Save the record").effects[0]
    table = Seat(opponent="beginner").press("Menu").upload({"game.toml": record["text"].encode()})
    assert "Opponent: Expert." in table.text
    assert Seat(table.press("Resume game").host).press("Menu").status == "Opponent: Expert."


def test_where_a_record_names_no_opponent_the_learner_sees_who_plays_and_may_choose():
    table = opened(Seat(opponent="beginner"), 1)
    assert "names no opponent" in table.text
    assert table.find("option", value="beginner")[0].attributes.keys() >= {"selected"}
    assert table.choose("Expert").press("Resume game").presenter.game.opponent == "expert"


def test_a_link_is_forgotten_at_the_first_choice_about_rules_and_not_before():
    def follow(store):
        link = {"v": "1", "rules": links.write_rules(Rules(target=60))}
        return Seat(Host(store, link=link), follow_link=True)

    assert FORGET not in follow(Host().store).press("Menu").press("Back").effects
    assert FORGET in follow(Host().store).press("Deal the cards").effects
    table = follow(Host().store).choose("Oklahoma")
    assert FORGET in table.effects
    store = table.press("Deal the cards").host.store
    assert FORGET in follow(store).press("Carry on").effects
    assert FORGET in follow(store).press("Close").effects


def test_agreed_rules_are_offered_and_told_from_those_of_a_link():
    host = agree(Rules(target=60))
    assert Seat(host).choose("House rules").press("Deal the").match.rules == Rules(target=60)
    host.link = {"rules": links.write_rules(Rules(target=70))}
    table = Seat(host, follow_link=True)
    assert "Game to 60" in table.choose("House rules").text
    assert "Game to 70" in table.choose("The link's rules").text


def test_typed_names_outlast_every_other_button():
    table = Seat().press("Two people").type(**{"name-0": " Ana  M ", "name-1": "Ben"})
    table.press("Expert").press("Menu").press("Back").choose("Oklahoma").press("Two people")
    assert table.press("Deal the cards").presenter.game.names == ("Ana M", "Ben")


def test_a_damaged_game_under_earlier_games_is_offered_as_a_file():
    host = Host()
    for seed in range(3):
        Seat.dealt(seed=seed, host=host)
    (key,) = host.store.keys("table.first.older.")
    host.store.write(key, "cut short")
    table = Seat(host).press("Menu").press("Earlier games").press("Save the damaged game")
    assert table.effects[0]["text"] == host.store.read(key) == "cut short"


def test_a_table_that_deals_at_once_stores_nothing_until_a_move_and_replaces_no_game():
    table = Seat(deal_at_once=True)
    (waiting,) = table.find(data_after="0")
    assert len(table.wait().hand.split()) >= 10
    assert not table.host.store.keys("table.")
    assert not table.press("Menu").press("New game").press("Deal the").presenter.saved.earlier()

    table = Seat(deal_at_once=True).wait().move()
    assert Seat(table.host, deal_at_once=True).use(waiting).match == table.match
