import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import PRESETS, GinError, deadwood
from ginlib.course.score_keeper.game import MOST_DEADWOOD, ScoredGame
from ginlib.course.score_keeper.saved import read_game, write_game
from ginlib.present.core import links
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.present.driver import Driver

# As the first release stored it. It must always open.
VERSION_1 = (Path(__file__).parents[2] / "data/score-sheets/version-1.json").read_text("utf-8")


class Keeper(Driver):
    def __init__(self, host=None, **props):
        super().__init__("score-keeper", host, **props)

    def named(self, *names):
        for player, name in enumerate(names):
            self.use(self.find("input", name=f"name{player}")[0], name)
        return self

    def deal(self, knocker, ana, ben):
        return self.press(knocker).submit(deadwood0=str(ana), deadwood1=str(ben))

    def correct(self, number):
        return self.press(f"Correct this deal: {number} ")

    def reloaded(self, rules=None):
        link = {"v": "1", "rules": links.write_rules(PRESETS[rules])} if rules else {}
        return Keeper(replace(self.host, link=link), follow_link=True)


def keeper(rules=None):
    return Keeper(rules=rules).named("Ana", "Ben")


def test_a_game_is_scored_from_deadwood_totals_with_its_arithmetic_and_next_dealer():
    sheet = keeper().deal("Ana", 0, 10)
    assert "Gin: 30 points for Ana." in sheet.status
    sheet.deal("Ana", 7, 5)
    assert "Undercut: 12 points for Ben." in sheet.status
    assert "7 − 5 + 10 = 12" in sheet.status
    assert "Score: Ana 30, Ben 12." in sheet.status
    assert "Deal 3. Dealer: Ben" in sheet.text
    sheet.press("Nobody").submit(deadwood0="")
    assert "void" in sheet.status
    assert "Deal 4. Dealer: Ben" in sheet.text
    sheet.deal("Ana", "gin", " 10+10 + 10+10+10+5")
    assert "Winner: Ana. With bonuses: Ana 245, Ben 32." in sheet.reloaded().status
    assert "Add to the sheet" not in sheet.text


def test_typed_hands_are_scored_with_their_layoffs_and_can_be_corrected():
    sheet = keeper().press("Type the hands").press("Ben")
    sheet.submit(hand1="2h 3h 4h 5h kc kd ks ac ad 2♠", hand0="6H 7H 9C 9D 9S QC QD QS JC JD")
    assert "Knock: 16 points for Ben." in sheet.status
    assert "Laid off" in sheet.text
    sheet.reloaded().correct(1).submit(melds="2H 3H 4H / KC KD KS")
    assert "Knock: 24 points for Ben." in sheet.status


def test_the_first_upcard_sets_the_limit_doubles_and_survives_a_reload():
    sheet = keeper("oklahoma").deal("Ana", 6, 20)
    assert "Say which card" in sheet.status
    sheet = sheet.choose("5 of spades").reloaded()
    assert "Knock with 5 or less. This deal scores double." in sheet.text
    assert "deadwood 6: the limit is 5" in sheet.deal("Ana", 6, 20).status
    assert "30 points for Ana" in sheet.deal("Ana", 5, 20).status
    sheet = sheet.correct(1).choose("5 of hearts").reloaded()
    assert "15 points for Ana" in sheet.submit().status
    assert "Say which card" in sheet.deal("Ana", 1, 20).status


def test_big_gin_is_offered_only_where_it_is_played():
    assert "Big gin: all" not in keeper().text
    assert "Big gin: 40 points" in keeper("modern").press("Big gin").deal("Ana", "", 9).status
    assert "no deadwood" in keeper("modern").press("Big gin").deal("Ana", 3, 9).status


@pytest.mark.parametrize(
    ("ana", "ben", "why"),
    [
        ("11", "30", "Ana cannot knock with deadwood 11: the limit is 10"),
        ("30", "4", "Check who knocked"),
        ("", "30", "deadwood for Ana is missing"),
        ("3", "99", "98 at most"),
        *[("3", typed, "Cannot read") for typed in ("-4", "1 2", "2,5", "K", "9" * 5000)],
    ],
)
def test_an_impossible_deal_is_refused_with_its_cause(ana, ben, why):
    sheet = keeper().deal("Ana", ana, ben)
    assert why in sheet.status
    assert "Deal 1." in sheet.text


def test_the_most_deadwood_that_is_accepted_can_happen():
    assert deadwood("KS KH QC QD JS JH TC TD 9S 9H") == MOST_DEADWOOD


def test_a_correction_that_ends_the_game_sooner_loses_no_deal():
    sheet = keeper().deal("Ana", 0, 8).deal("Ben", 20, 5).deal("Ben", 9, 1)
    sheet.correct(1).submit(deadwood1="80")
    assert "With bonuses: Ana 320, Ben 0." in sheet.status
    sheet = sheet.reloaded()
    assert "ends at deal 1, so 2 later deals do not count" in sheet.text
    assert "Score: Ana 28, Ben 23." in sheet.correct(1).submit(deadwood1="8").status
    sheet.press("Undo").press("Count them in a new game")
    assert "Score: Ana 0, Ben 23." in sheet.status


def test_deleting_a_deal_or_a_game_can_be_undone():
    sheet = keeper().deal("Ana", 0, 8).deal("Ben", 20, 5)
    assert "Ana 0, Ben 15" in sheet.correct(1).press("Delete this deal").status
    assert "Ana 28, Ben 15" in sheet.press("Undo").status
    assert "Ana 28" not in sheet.press("New game").press("Delete").text
    assert "Ana 28, Ben 15" in sheet.press("Undo").press("Open").status


def test_undo_brings_back_everything_deleted_even_after_a_reload():
    sheet = keeper().deal("Ana", 0, 1).press("New game").deal("Ana", 0, 2).press("New game")
    sheet.deal("Ana", 0, 3).deal("Ben", 9, 0).correct(1).press("Delete this deal")
    sheet = sheet.press("Delete").press("Delete").named("Anna").reloaded()
    assert "Sheet 1" not in sheet.text and "Sheet 2" not in sheet.text
    assert "Sheet 1 is back" in sheet.press("Undo").status
    assert "Sheet 2 Score: Ana 22" in sheet.press("Undo").text
    assert "Score: Anna 23, Ben 29" in sheet.reloaded().press("Undo").status


def test_a_new_game_does_not_take_the_place_of_a_deleted_one():
    sheet = keeper().deal("Ana", 0, 1).press("New game").deal("Ana", 0, 2).press("Open")
    sheet.press("Delete").press("New game").press("Undo")
    assert "Sheet 2 Score: Ana 22" in sheet.text


def typed(sheet, name):
    return sheet.find("input", name=name)[0].attributes["value"]


def test_a_half_typed_deal_and_name_survive_a_reload():
    sheet = Keeper().type(name0="Ana M").press("Player B").type(deadwood0="14", hand1="7c 8")
    sheet = sheet.reloaded()
    assert (typed(sheet, "name0"), typed(sheet, "hand1")) == ("Ana M", "7c 8")
    assert "10 points for Player B" in sheet.submit(deadwood1="4").status
    assert "Score: Ana M 0" in sheet.status
    assert typed(sheet.reloaded(), "deadwood0") == ""


def test_no_other_button_throws_away_what_is_typed():
    sheet = keeper().deal("Ana", 0, 8).deal("Ben", 9, 0).type(deadwood0="7")
    sheet.correct(1).type(deadwood1="18").correct(2).press("Cancel")
    assert typed(sheet, "deadwood0") == "7"
    sheet = sheet.correct(1).reloaded()
    assert "Score: Ana 38" in sheet.submit().status
    for button in ("Type the hands", "Undo", "New game", "Open"):
        assert typed(sheet.press(button), "deadwood0") == "7"


@given(st.data(), st.sampled_from([None, True, -1, 7, "x", [], {}, {"9": {}}, {"x": 1}]))
def test_a_damaged_draft_or_undo_leaves_a_working_sheet(data, wrong):
    sheet = keeper().deal("Ana", 0, 8).correct(1)
    key = data.draw(st.sampled_from(["unfinished.score-sheet", "undo.score-sheet"]))
    saved = json.loads(sheet.host.store.read(key))
    part = data.draw(st.sampled_from([saved, saved.get("next_deal") or saved["changes"][0]]))
    part[data.draw(st.sampled_from(sorted(part)))] = wrong
    sheet.host.store.write(key, json.dumps(saved))
    assert "Ana 28" in sheet.reloaded().status


@pytest.mark.parametrize(
    ("deals", "choice"), [(0, None), (1, "Keep to this game"), (1, "New game with these rules")]
)
def test_a_rules_link_leaves_the_address_once_it_is_stored_or_answered(deals, choice):
    sheet = (keeper().deal("Ana", 0, 1) if deals else keeper()).reloaded("modern")
    effects = sheet.presenter.reply()["effects"]
    if choice:
        assert not effects
        effects = sheet.press(choice).effects
    assert {"kind": "forget link"} in effects
    points = 21 if choice == "Keep to this game" else 26
    assert f"{points} points" in sheet.reloaded().deal("Ana", 0, 1).status


def test_a_sheet_that_cannot_be_stored_offers_its_own_file(tmp_path):
    (tmp_path / "file").touch()
    sheet = Keeper(Host(FolderStore(tmp_path / "file" / "folder"))).named("Ana").deal("Ana", 0, 8)
    assert "save it as a file before you leave this page. Save this game" in sheet.text
    assert "backup" not in sheet.text
    assert read_game(sheet.press("Save this game").effects[0]["text"]).sheet.totals == (28, 0)


def test_a_tie_scores_nothing_where_it_is_no_undercut():
    assert "Undercut: 10 points for Ben" in keeper().deal("Ana", 5, 5).status
    sheet = keeper(replace(PRESETS["pagat"], tie_undercuts=False)).deal("Ana", 5, 5)
    assert sheet.status.startswith("A tie: nobody scores. Both have deadwood 5.")
    sheet.press("Type the hands").press("Ben")
    sheet.submit(hand1="4h-6h 9S 9C 9D KS KC KD 5C", hand0="7S 7C 7D QS QC QD A-2-3♣ 5D")
    sheet = sheet.reloaded()
    assert "1 Tie" in sheet.text and "2 Tie" in sheet.text
    assert "Score: Ana 0, Ben 0." in sheet.status
    assert "Deal 3. Dealer: Ana" in sheet.text


def test_two_tabs_keep_one_sheet_and_a_stale_tap_changes_nothing(tmp_path):
    one, other = (Keeper(Host(FolderStore(tmp_path))) for _ in range(2))
    one.named("Ana", "Ben").deal("Ana", 0, 8)
    other.deal("Ben", 20, 5)
    (stale,) = [b for b in one.correct(1).find("button") if "delete" in str(b.attributes)]
    other.correct(1).press("Delete this deal")
    assert "has just changed" in one.use(stale).status
    assert "Ana 0, Ben 15" in one.reloaded().status


def test_a_double_tap_adds_one_deal():
    sheet = keeper().press("Nobody")
    (form,) = sheet.find("form", data_key="form")
    assert "Deal 2." in sheet.use(form, {}).press("Nobody").use(form, {}).text


def test_a_link_sets_the_rules_of_an_empty_sheet_and_only_offers_them_to_a_game_under_way():
    sheet = keeper().reloaded("modern").deal("Ana", 0, 1)
    assert "26 points" in sheet.press("Undo").deal("Ana", 0, 1).status
    sheet = sheet.reloaded("pagat")
    assert "Gin bonus: 20 points (in this game: 25 points)" in sheet.text
    assert "Ana 52" in sheet.deal("Ana", 0, 1).status
    sheet.press("New game with these rules").deal("Ana", 0, 1)
    assert "Score: Ana 21" in sheet.status
    assert "Sheet 1 Score: Ana 52" in sheet.text


def test_the_house_rules_card_reaches_the_sheet_without_a_link():
    card = Driver("house-rules")
    (gin_bonus,) = card.find("input", name="gin_bonus")
    card.use(gin_bonus, "30")
    sheet = Keeper(card.host).named("Ana", "Ben")
    assert "31 points" in sheet.deal("Ana", 0, 1).status
    card.use(gin_bonus, "40")
    assert "31 points" in sheet.deal("Ana", 0, 1).status
    sheet.press("New game").choose("House rules")
    assert "41 points" in sheet.deal("Ana", 0, 1).status
    assert "21 points" in sheet.press("New game").choose("Pagat").deal("Ana", 0, 1).status
    assert "41 points" in sheet.press("New game").choose("House rules").deal("Ana", 0, 1).status


def test_an_assumed_first_dealer_is_marked():
    assert "(assumed)" in keeper("pagat").status
    assert "(assumed)" not in keeper("bicycle").status


def test_a_damaged_link_is_reported():
    assert "cut short" in Keeper(Host(link={"rules": "10-n"}), follow_link=True).status


@pytest.mark.parametrize(
    ("saved", "why"),
    [(VERSION_1[:90], "damaged"), (VERSION_1.replace('"version": 1', '"version": 2'), "newer")],
)
def test_a_save_that_cannot_be_read_is_reported_and_kept(saved, why):
    host = Host()
    host.store.write("score-sheet.1", saved)
    sheet = Keeper(host)
    assert "Sheet 1 cannot be opened" in sheet.text
    assert why in sheet.text
    sheet.named("Ana", "Ben").deal("Ana", 0, 8).press("Save as a file")
    assert sheet.effects[0]["text"] == host.store.read("score-sheet.1") == saved
    assert "Sheet 1 cannot be opened" in sheet.reloaded().text
    sheet.press("Delete").reloaded().press("Undo")
    assert host.store.read("score-sheet.1") == saved


def test_a_version_1_game_opens_whole():
    host = Host()
    host.store.write("score-sheet.1", VERSION_1)
    host.store.write("score-sheet.2", write_game(ScoredGame(PRESETS["pagat"])))
    host.store.write("score-sheet.open", "score-sheet.1")
    sheet = Keeper(host)
    for working in ("(25 + 9) × 2", "7 − 5 + 15", "31 + 12", "33 − 9"):
        assert working in sheet.text
    assert "Deal 6. Dealer: Đorđe" in sheet.text
    assert "Knock with 4 or less." in sheet.text
    assert write_game(read_game(VERSION_1)) == VERSION_1.strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_once_beside_the_game_under_way(encoding):
    sheet = keeper().deal("Ana", 0, 8)
    for _ in range(2):
        sheet.upload({"game.txt": VERSION_1.replace("\n", "\r\n").encode(encoding)})
    assert "Sheet 2 is open. Score: Đorđe 68, Ana 84." in sheet.status
    assert "Sheet 1 Score: Ana 28" in sheet.text
    assert read_game(sheet.press("Save this game").effects[0]["text"]) == read_game(VERSION_1)


@given(st.data(), st.sampled_from([None, True, -1, 7, 1.5, "x", "\ud800", [], ["x"], {}, [[]]]))
def test_any_wrong_value_in_a_save_is_refused_or_shown(data, wrong):
    saved = json.loads(VERSION_1)
    part = data.draw(st.sampled_from([saved, saved["rules"], saved["deals"][0]]))
    part[data.draw(st.sampled_from(sorted(part)))] = wrong
    host = Host()
    host.store.write("score-sheet.1", json.dumps(saved))
    try:
        read_game(json.dumps(saved))
    except GinError:
        assert "cannot be opened" in Keeper(host).text
    else:
        assert "Đorđe" in Keeper(host).text


def test_the_players_need_different_names():
    assert "same name" in Keeper().named("Ana", " ana ").status


def test_an_unsaved_correction_stays_for_as_long_as_its_deal_does():
    sheet = keeper().deal("Ana", 0, 8).deal("Ben", 20, 5).correct(1).type(deadwood1="9")
    assert "correction of deal 1 is not saved yet" in sheet.correct(2).submit(deadwood0="21").status
    assert "correction of deal 1 is not saved yet" in sheet.reloaded().press("Undo").status
    assert "Score: Ana 29, Ben 15." in sheet.correct(1).submit(deadwood0="0").status
    assert "correction" not in sheet.status


@pytest.mark.parametrize("change", ["Undo", "New game"])
def test_a_correction_whose_deal_goes_is_not_dropped_without_a_word(change):
    sheet = keeper().deal("Ana", 0, 8).correct(1).type(deadwood1="9")
    assert "unsaved correction of deal 1 is gone" in sheet.press(change).status
    assert "correction" not in sheet.reloaded().status
    assert "correction" not in keeper().deal("Ana", 0, 8).correct(1).press(change).status
