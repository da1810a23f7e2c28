from ginlib import Rules
from tests.present.driver import Driver
from tests.present.table.at_table import agree

KNOCKER = "4H 5H 6H 9S 9C 9D KS KC KD 5C"
DEFENDER = "7H 7S 7C 7D 8H QS QC QD AS 2C"


def table(**props):
    return Driver("showdown", knocker=KNOCKER, defender=DEFENDER, **props)


def test_it_steps_through_knock_melds_layoffs_and_score():
    steps = table()
    assert "Who will score?" in steps.status
    assert "point" not in steps.text
    assert "deadwood 5 and the defender 18" in steps.press("Next").status
    assert "[8 of hearts] is laid off on" in steps.press("Next").status
    assert steps.status.startswith("The best melds alone would leave 11.")
    assert "Undercut: 12 points to the defender" in steps.press("Next").status
    assert "5 − 3 + 10 = 12" in steps.status
    assert "Who will score?" in steps.press("Start again").status


def test_rule_sets_stand_side_by_side_with_assumed_bonuses_marked():
    steps = table().press("Score")
    assert "Modern Undercut: 27 points" in steps.text
    assert "GRA Depends on the first upcard" in steps.text
    steps.choose("4 of spades")
    assert "GRA This knock is not allowed" in steps.text
    assert "4 or less, and this is 5" in steps.press("GRA").status
    assert "(Bonus assumed.)" in steps.choose("8 of spades").text
    assert "12 × 2 = 24" in steps.choose("Oklahoma").status


def test_typed_hands_are_scored_with_the_melds_declared():
    steps = table().submit(
        knocker="2h 3h 4h 5h kc kd ks ac ad 2s",
        defender="6H 7H 9C 9D 9S QC QD QS JC JD",
        melds="2H 3H 4H / KC KD KS",
    )
    assert "24 points to the knocker" in steps.status


def test_impossible_hands_take_the_last_score_away_until_it_is_asked_for():
    steps = table(start_at_score=True).submit(defender=DEFENDER.replace("2C", "5C"))
    assert "Both hands hold [5 of clubs]" in steps.status
    assert "points" not in steps.text
    assert "12 points" in steps.press("Back to the last hands").status


def test_any_button_acts_on_the_typed_cards_and_none_throws_them_away():
    steps = table(start_at_score=True).type(defender=DEFENDER.replace("2C", "3C"))
    assert "Undercut: 26 points" in steps.press("Modern").status
    assert "has 2 cards" in steps.type(knocker="9c 8c").press("Melds").status
    assert steps.find("input", name="knocker")[0].attributes["value"] == "9c 8c"


def test_agreed_rules_are_offered():
    steps = table(host=agree(Rules(undercut_bonus=40)), start_at_score=True)
    assert "Undercut: 42 points" in steps.choose("House rules").status


def test_a_tie_that_scores_nothing_stands_beside_one_that_is_an_undercut():
    steps = table(rules=Rules(tie_undercuts=False)).submit(defender=DEFENDER.replace("2C", "4C"))
    assert steps.status.startswith("A tie: nobody scores. Both have deadwood 5.")
    assert "Pagat Undercut: 10 points" in steps.text
    assert "House rules A tie: nobody scores." in steps.text


def test_typed_hands_and_their_rules_outlive_a_reload_until_the_example_is_asked_for():
    steps = table(start_at_score=True).type(defender=DEFENDER.replace("2C", "3C")).press("Modern")
    again = table(host=steps.host, start_at_score=True)
    assert "Undercut: 26 points" in again.status
    assert "Undercut: 12 points" in again.press("Back to the example").status
    again = table(host=steps.host, start_at_score=True)
    assert "Undercut: 12 points" in again.status
    assert "Undercut: 26 points" in again.press("Back to what you typed").status


def test_half_typed_hands_outlive_a_reload_in_their_own_showdown_only():
    host = table().type(knocker="9c 8c").host
    again = table(host=host, start_at_score=True)
    assert again.find("input", name="knocker")[0].attributes["value"] == "9c 8c"
    assert "points" not in again.text
    assert not Driver("showdown", host, knocker=DEFENDER, defender=KNOCKER).find(value="9c 8c")


def test_a_damaged_draft_is_reported_and_left_alone():
    store = (host := table().type(knocker="9c").host).store
    (key,) = store.keys()
    store.write(key, damaged := store.read(key).replace("pagat", "?"))
    assert "is damaged" in table(host=host).type(knocker="8c").text
    assert store.read(key) == damaged
