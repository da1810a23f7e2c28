from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import PRESETS
from ginlib.present.core import links
from ginlib.present.core.presenter import Host
from tests.present.driver import Driver, text_of

HAND = "3H 4H 5H 6H 6S 6C JS QS KS AD"


def builder(cards=HAND, **props):
    return Driver("hand-builder", cards=cards, **props)


def held(driver):
    return str(driver.presenter.layout.hand)


def opened(link):
    return builder("", follow_link=True, host=Host(link=dict(parse_qsl(urlsplit(link).fragment))))


def test_a_selection_is_told_why_it_is_or_is_not_a_meld():
    hand = builder().tap("3H 4H 6H")
    assert "lacks [5 of hearts]" in hand.status
    assert "is a run" in hand.tap("5H").status


def test_cards_that_are_no_meld_cannot_be_grouped_and_stay_selected():
    hand = builder().tap("6S 6C").press("Make a meld")
    assert "only a pair" in hand.status
    assert len(hand.presenter.selected) == 2


def test_deadwood_is_shown_as_a_sum_and_the_best_on_request():
    hand = builder(show="deadwood").tap("3H 4H 5H 6H").press("Make a meld")
    assert "Deadwood 6 + 6 + 10 + 10 + 10 + 1 = 43" in hand.text
    assert "Other melds would leave less" in hand.status
    assert "Deadwood 1: the least" in hand.press("Show best").status


def test_a_card_moves_between_melds_and_what_is_left_stays_only_if_it_is_a_meld():
    hand = builder().tap("3H 4H 5H 6H").press("Make a meld").tap("6H 6S 6C").press("Make a meld")
    assert list(map(str, hand.presenter.layout.melds)) == ["3H 4H 5H", "6S 6H 6C"]
    hand.tap("4H").press("Ungroup")
    assert list(map(str, hand.presenter.layout.melds)) == ["6S 6H 6C"]


@pytest.mark.parametrize(
    ("cards", "props", "said"),
    [
        (HAND, {}, "You may knock: deadwood 1"),
        (HAND.replace("AD", "KD"), {}, "You may knock: deadwood 10"),
        (HAND.replace("QS", "2C"), {}, "You may not knock: deadwood 23"),
        (HAND.replace("AD", "2H"), {}, "gin"),
        (HAND, {"rules": "gra", "first_upcard": "AS"}, "only gin ends this deal"),
        (HAND + " 9D", {}, "Discarding [9 of diamonds] leaves the least deadwood: 1"),
        (
            HAND + " 9D",
            {"taken": "9D"},
            "Discarding [ace of diamonds] leaves the least deadwood: 9",
        ),
        (HAND + " AC", {}, "any of [ace of clubs] [ace of diamonds]"),
        (HAND.replace("AD", "2H AH"), {"rules": "modern"}, "big gin"),
        ("7C 8C 9C", {}, "Add 7 more cards"),
    ],
)
def test_it_says_whether_you_may_knock_and_what_to_discard(cards, props, said):
    assert said in builder(cards, **props).status


def test_a_hand_that_may_knock_is_not_labelled_with_the_sum_of_all_its_cards():
    hand = builder()
    assert "Not in a meld" in hand.text and "= 61" not in hand.text
    assert "= 31" in hand.tap("JS QS KS").press("Make a meld").text


def test_an_early_chapter_says_nothing_of_what_comes_later():
    assert "knock" not in builder(show="deadwood").press("Show best").text.lower()
    assert "deadwood" not in builder(show="melds").press("Show best").text.lower()


def test_cards_are_picked_typed_dealt_and_sorted_and_each_step_is_undone():
    hand = builder("").tap("9C 2D 3S", place=-1)
    steps = [held(hand)]
    steps.append(held(hand.press("Sort by suit")))
    steps.append(held(hand.press("Sort by rank")))
    steps.append(held(hand.submit(cards="dama herc, 10♠")))
    assert steps == ["9C 2D 3S", "3S 9C 2D", "2D 3S 9C", "QH TS"]
    assert "Read as [queen of hearts] [10 of spades]" in hand.status
    assert len(held(hand.press("New hand")).split()) == 10
    assert [held(hand.press("Undo")) for _ in steps] == steps[::-1]


def test_bad_input_is_explained_and_changes_nothing():
    hand = builder(HAND + " 9D", taken="9D")
    assert "the suit is missing" in hand.submit(cards="7").status
    assert "11 cards at most" in hand.tap("2C").status
    assert "was just taken" in hand.tap("9D").press("Discard").status
    assert held(hand) == HAND + " 9D"


def test_a_link_reopens_the_hand_with_its_melds_and_rules():
    hand = builder(HAND + " 9D", rules="oklahoma", first_upcard="5S", taken="9D").press("Show best")
    (copied,) = hand.press("Copy link").effects
    assert copied["text"].startswith("https://example.org/gin/score-my-hand.html#")
    again = opened(copied["text"]).presenter
    assert (again.layout, again.rules) == (hand.presenter.layout, PRESETS["oklahoma"])


def reloaded(hand, /, **link):
    return builder("", follow_link=True, host=replace(hand.host, link=link))


def test_a_hand_being_built_survives_a_reload_and_a_link():
    hand = opened("").submit(cards="4h-7h 9s-Js KC KD KH").press("Show best").type(cards="2c 3")
    built = hand.presenter.layout
    again = reloaded(hand)
    assert again.presenter.layout == built and "gin" in again.status
    assert again.find("input", name="cards", value="2c 3")
    linked = reloaded(hand, hand="7C8C")
    assert linked.presenter.reply()["effects"] == [{"kind": "forget link"}]
    assert "Undo brings back" in linked.status
    assert held(reloaded(linked.tap("9C"))) == "7C 8C 9C"
    assert reloaded(linked).press("Undo").press("Undo").presenter.layout == built


def test_a_chapters_hand_is_not_stored():
    assert builder().tap("2C").host.store.keys() == []


def test_typed_cards_stay_until_they_are_used():
    hand = builder().type(cards="7c 8").tap("2C").press("New hand").press("Undo")
    assert hand.find("input", name="cards", value="7c 8")
    assert hand.submit(cards="7c-9c").tap("2C").find("input", name="cards", value="7C 8C 9C 2C")


def test_a_refusal_stands_by_its_cause_in_place_of_the_verdict():
    hand = builder(HAND + " 9D")
    (picker,) = hand.tap("2C").find(data_key="picker")
    assert "11 cards at most" in text_of(picker)
    (form,) = hand.submit(cards="7").find("form")
    assert "the suit is missing" in text_of(form)
    assert "may knock" not in hand.text


def test_score_my_hand_offers_the_agreed_rules_and_asks_for_an_upcard():
    card = Driver("house-rules").choose("5 or less")
    hand = reloaded(card).submit(cards=HAND.replace("AD", "9D"))
    assert "You may knock" in hand.status
    assert "You may not knock" in hand.choose("House rules").status
    assert "Choose the first upcard" in reloaded(hand.choose("Oklahoma")).status
    assert "You may knock" in hand.choose("9 of hearts").status


def test_a_version_1_link_keeps_opening():
    rules = "10-n-n-n-25-25-31-n-n-n-n-100-100-25-n-0-y-n-ag-a"
    hand = opened(f"#v=1&hand=7C8C9CKD&melds=7C8C9C&rules={rules}")
    assert (held(hand), hand.presenter.rules.big_gin_bonus) == ("7C 8C 9C KD", 31)
    assert hand.presenter.layout.arrangement().deadwood == 10


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("#v=2&hand=7C", "newer edition"),
        ("#v=1&hand=7C&rules=10-n-n", "cut short"),
        ("#v=1&hand=<b>", 'Cannot read "<b>"'),
    ],
)
def test_a_bad_link_says_so_and_leaves_a_working_builder(link, said):
    hand = opened(link)
    assert said in hand.status
    assert held(hand.tap("7C")) == "7C"


@pytest.mark.parametrize("rules", PRESETS.values())
def test_a_link_holds_every_rule_value(rules):
    assert links.read_rules(links.write_rules(rules) + ".") == rules


@given(st.lists(st.integers(0, 10**6), max_size=12))
def test_taps_queued_on_the_first_view_are_safe_in_any_order(taps):
    hand = builder()
    buttons = hand.find("button", type="button")
    offered = buttons[:16] * 4 + buttons[16:]  # mostly the hand and its actions, not the deck
    for tap in taps:
        hand.use(offered[tap % len(offered)])
    layout = hand.presenter.layout
    assert sorted(layout.arrangement().cards) == sorted(layout.hand)
    assert hand.status


def melds(hand):
    return list(map(str, hand.presenter.layout.melds))


def test_cards_dragged_together_pair_up_and_then_make_a_meld():
    hand = builder().drag("6C", data_card="6H")
    assert held(hand) == "3H 4H 5H 6H 6C 6S JS QS KS AD" and "only a pair" in hand.status
    assert "is a set" in hand.drag("6S", data_card="6C").status
    assert melds(hand) == ["6S 6H 6C"] and not hand.presenter.selected
    hand.tap("JS QS KS").drag("KS", data_card="JS")
    assert melds(hand) == ["6S 6H 6C", "JS QS KS"]


def test_a_card_is_dragged_between_melds_and_out_and_a_wrong_drop_is_told_why():
    hand = builder().press("Show best")
    before = melds(hand)
    assert hand.find(data_card="6H", data_fits="meld-3H loose")
    hand.drag("6S", data_key="meld-6S")
    assert "share neither" in hand.drag("AD", data_key="meld-JS").status
    assert melds(hand) == before
    assert melds(hand.drag("6H", data_key="meld-3H")) == ["3H 4H 5H 6H", "JS QS KS"]
    assert "is out of its meld" in hand.drag("6H", data_card="AD").status
    assert "no longer one meld" in hand.drag("QS", class_="gin-baize").status
    assert melds(hand) == ["3H 4H 5H"]
    assert melds(hand.press("Undo").press("Undo").press("Undo")) == before


def test_a_link_opens_typed_cards_and_leaves_what_cannot_be_read_in_the_field():
    assert held(opened("#hand=7h%208h%2010%20of%20hearts")) == "7H 8H TH"
    hand = reloaded(opened("#hand=7C8C"), hand="QKA")
    assert "the suit is missing" in hand.status and held(hand) == "7C 8C"
    assert reloaded(hand).find("details", open="") and hand.find("input", value="QKA")
    assert held(hand.submit(cards="QH KH AH")) == "QH KH AH"
