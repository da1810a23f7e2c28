from pathlib import Path

import pytest

from ginlib import PRESETS, GinError, Match, bot
from ginlib.play.autoplay import play_match
from ginlib.play.record import read_record, write_record

# Saved by the first release. It must open in every later one: never write it again.
SAVED = (Path(__file__).parent.parent / "data/records/version-1.toml").read_text("utf-8")


def test_the_first_version_opens_with_its_unfinished_deal():
    match, names = read_record(SAVED)
    assert names == ("Đorđe", "Player 2")
    assert (match.rules.big_gin_bonus, len(match.deals), len(match.deal.moves)) == (31, 2, 5)
    assert match.sheet.totals == (21, 0)


@pytest.mark.parametrize("rules", PRESETS)
def test_a_match_that_is_saved_midway_goes_on_as_it_would_have(rules):
    players = [bot("simple"), bot("beginner", 1)]
    whole = play_match(Match.start(rules, 7), players)
    resumed = play_match(read_record(write_record(whole.at(1, 3))).match, players)
    assert resumed.deals == whole.deals
    assert read_record(write_record(whole)).match.sheet == whole.sheet


def test_the_cards_come_from_the_record_and_not_from_its_seed():
    other = SAVED.replace('seed = "3"', 'seed = "4"')
    assert other != SAVED
    assert read_record(other).match.deals == read_record(SAVED).match.deals


def test_names_stay_text():
    names = ('"\n[[deals]]\\', "=1+1 <b>\0")
    assert read_record(write_record(Match.start("pagat", 1), names).encode()).names == names


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_editors_copy_opens(encoding, ending):
    assert read_record(SAVED.replace("\n", ending).encode(encoding)) == read_record(SAVED)


def test_a_record_that_went_through_a_chat_opens():
    assert read_record("```toml\n" + SAVED.replace(" ", "\xa0") + "```\n") == read_record(SAVED)


def test_an_illegal_move_is_named_with_its_place_and_its_rule():
    lines = SAVED.splitlines()
    lines[lines.index("turns = [") + 1] = '"draw",'
    with pytest.raises(GinError, match=r'Deal 1, turn 1: "draw" cannot be played\. On the first'):
        read_record("\n".join(lines))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("version = 1", "version = 2", "newer edition"),
        ("version = 1", "version = ", r"damaged.*line 2"),
        ("gin_bonus = 25", "gin_bonus = -1", "gin_bonus must be"),
        ("gin_bonus = 25", "gin_bonsu = 25", "no rule called"),
        ("first_dealer = ", "first_dealer = 7", "no player"),
        ("stock = ", "stok = ", 'Deal 1: .*"stock" is missing'),
        ('stock = "', 'stock = "AS ', "Deal 1: AS is there twice"),
        ('done",\n]', '",\n]', "Deal 2 cannot begin"),
        ('"Player 2"', "2", '"names" is missing or damaged'),
    ],
)
def test_a_damaged_record_names_its_fault(old, new, fault):
    with pytest.raises(GinError, match=fault):
        read_record(SAVED.replace(old, new, 1))


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "not a game record"),
        (b'{"name": "Pupil 01"}', "not a game record"),
        (b"a = " + b"[" * 5000, "not a game record"),
        (b"\x89PNG\r\n", "not text"),
        (b" " * 1_000_001, "too large"),
    ],
    ids=["empty", "json", "nested", "picture", "huge"],
)
def test_another_file_is_refused(data, fault):
    with pytest.raises(GinError, match=fault):
        read_record(data)
