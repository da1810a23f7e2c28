import json

import pytest

KNOCKER = "2H 3H 4H 5H KC KD KS AC AD 2S"
DEFENDER = "6H 7H 9C 9D 9S QC QD QS JC JD"
ELEVEN = "AS 2S 3S 7C 7D 7H TC JC QC KH 4D"
ALL_MELD = "AS 2S 3S 4S 7C 7D 7H TC JC QC KC"


@pytest.fixture
def facts(ginlib):
    def ask(*args):
        done = ginlib("hand", *args, "--json")
        assert (done.status, done.err) == (0, "")
        return json.loads(done.out)

    return ask


def test_a_hand_is_shown_back_and_explained(ginlib):
    assert ginlib("hand", "2♥,3♥,4♥,5♥ kc kd ks, ace of clubs ad 2s").out.splitlines() == [
        "Rules: Pagat",
        f"Hand: {KNOCKER}",
        "  Run: 2H 3H 4H 5H",
        "  Set: KS KC KD",
        "  Left over: AC AD 2S. Deadwood 1 + 1 + 2 = 4.",
        "You may knock: deadwood 4 is within the limit of 10.",
    ]


def test_cards_need_no_quotes(facts):
    quoted = facts(KNOCKER, "--against", DEFENDER, "--meld", "2H 3H 4H", "--meld", "KC KD KS")
    bare = f"{KNOCKER} --against {DEFENDER} --meld 2H 3H 4H --meld KC KD KS".split()
    assert facts(*bare) == quoted


def test_a_tie_is_an_undercut_unless_it_is_agreed_to_score_nothing(facts, ginlib):
    tie = ["4h-6h 9S 9C 9D KS KC KD 5C", "--against", "7S 7C 7D QS QC QD A-2-3c 5D"]
    assert (facts(*tie)["outcome"], facts(*tie)["points"]) == ("undercut", 10)
    answer = facts(*tie, "--no-tie-undercut")
    assert (answer["outcome"], answer["points"], answer["rules"]) == ("tie", 0, None)
    assert answer["rule_values"]["tie_undercuts"] is False
    assert ginlib("hand", *tie, "--no-tie-undercut").out.endswith("A tie: nobody scores.\n")


def test_part_of_a_hand_has_deadwood_but_no_knock(facts):
    answer = facts("7C 8C 9C KH")
    assert answer["melds"] == [["7C", "8C", "9C"]]
    assert (answer["unmatched"], answer["deadwood"], answer["may_knock"]) == (["KH"], 10, None)


def test_a_showdown_names_layoffs_and_points(ginlib, facts):
    text = ginlib("hand", KNOCKER, "--against", DEFENDER).out
    assert "7H is laid off on 2H 3H 4H 5H 6H." in text
    assert text.endswith("The knock wins: 16 points to the knocker.\n")
    answer = facts(KNOCKER, "--against", DEFENDER)
    assert (answer["outcome"], answer["points"], answer["layoffs"]) == ("knock", 16, ["6H", "7H"])
    assert (answer["knocker_deadwood"], answer["defender_deadwood"]) == (4, 20)
    assert (answer["version"], answer["rule_values"]["gin_bonus"]) == (1, 20)


def test_declared_melds_are_honoured(facts):
    answer = facts(KNOCKER, "--against", DEFENDER, "--meld", "2H 3H 4H", "--meld", "KC KD KS")
    assert (answer["knocker_deadwood"], answer["layoffs"], answer["points"]) == (9, [], 24)
    alone = facts(KNOCKER, "--meld", "KC KD KS")
    assert (alone["deadwood"], alone["may_knock"]) == (18, False)


def test_the_upcard_sets_the_limit_and_a_spade_doubles(facts):
    assert facts(KNOCKER, "--rules", "Oklahoma", "--upcard", "3D")["may_knock"] is False
    doubled = facts(KNOCKER, "--against", DEFENDER, "--rules", "oklahoma", "--upcard", "4S")
    assert doubled["points"] == 32


@pytest.mark.parametrize(
    ("options", "best", "left"),
    [
        ("", ["KH"], 4),
        ("--taken KH", ["4D"], 10),
        ("--taken KH --rules gra --upcard 9D", ["KH"], 4),
    ],
)
def test_the_card_just_taken_stays_unless_the_rules_return_it(ginlib, facts, options, best, left):
    answer = facts(ELEVEN, *options.split())
    assert (answer["best_discards"], answer["deadwood_after_discard"]) == (best, left)
    assert f"After discarding {best[0]}:" in ginlib("hand", ELEVEN, *options.split()).out


def test_big_gin_exists_only_where_the_rules_have_it(facts):
    assert facts(ALL_MELD, "--rules", "modern")["big_gin"] is True
    assert facts(ALL_MELD)["big_gin"] is False


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([""], "Type some cards"),
        (["7C 7C"], "7C is there twice"),
        (["12H"], '"12H"'),
        (["7C " * 5000], "too long"),
        ([f"{ELEVEN} 9H"], "12 cards"),
        (["7C", "--rules", "mine"], "pagat, bicycle"),
        ([KNOCKER, "--rules", "gra"], "--upcard"),
        ([KNOCKER, "--against", KNOCKER], "Both hands"),
        ([KNOCKER, "--against", ""], "0 cards"),
        ([DEFENDER, "--against", KNOCKER], "10 or less"),
        ([KNOCKER, "--meld", "AC AD 2S"], "not a meld"),
        ([ELEVEN, "--meld", "AS 2S 3S"], "after the discard"),
        ([KNOCKER, "--taken", "2H"], "11 cards"),
        ([ELEVEN, "--taken", "9H"], "9H was taken"),
        ([KNOCKER, "--against", DEFENDER, "--taken", "2H"], "Leave out --taken"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(ginlib, args, cause):
    done = ginlib("hand", *args)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert done.err.count("\n") == 1
