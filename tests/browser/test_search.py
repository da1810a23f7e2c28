"""Search on the built site: its ranking in Node, and its page in a browser."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from ginlib.rules.notation import parse_cards
from tests.browser.conftest import REPOSITORY

ASK = """
import { readFileSync } from "node:fs";
import { Index, placeOf } from "./ginlib/site/theme/assets/search/ranking.js";
const { entries, questions } = JSON.parse(readFileSync(0, "utf8"));
const index = new Index(entries, entries[0].vocabulary);
const replies = questions.map((question) => index.search(question));
console.log(JSON.stringify(replies.map(({ found, hand }) => [found.map(placeOf)[0], hand])));
"""
ACE_HIGH = "questions#can-the-ace-be-high"


def node(*arguments, given=""):
    command = ["node", *arguments]
    done = subprocess.run(
        command, cwd=REPOSITORY, input=given, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def index_of(folder):
    return json.loads((folder / "search.json").read_text(encoding="utf-8"))


def ask(folder, questions):
    """The first place and the offered cards, by question."""
    given = json.dumps({"entries": index_of(folder), "questions": list(questions)})
    replies = json.loads(node("--input-type=module", "-e", ASK, given=given))
    return dict(zip(questions, replies, strict=True))


def first_places(folder, questions):
    return {question: place for question, (place, _) in ask(folder, questions).items()}


def test_the_first_result_answers_nine_in_ten_held_out_questions(site_folder):
    report = node("benchmarks/search/measure.mjs", site_folder, "held-out")
    counts = re.findall(r"first (\d+),.* of (\d+)", report)
    assert len(counts) == 2
    assert all(int(first) >= 0.9 * int(asked) for first, asked in counts), report


@pytest.mark.parametrize(
    ("edition", "wanted"),
    [
        (
            "",
            {
                "what does knock mean": "glossary#term-Knock",
                "how many points to win": "questions#how-many-points-do-i-need-to-win",
                "QKA": ACE_HIGH,
                "backup": "questions#how-do-i-back-up-my-progress-or-move-it-to-another-device",
                "can I lay off after gin?": "questions#can-the-defender-lay-off-after-gin",
                "is jack queen king a run": "questions#how-many-cards-make-a-meld",
                "underc": "glossary#term-Undercut",
                "pizza recipe": None,
                "constructor __proto__ (.*[": None,
            },
        ),
        ("sr", {"жандар": "glossary#term-Court-card", "as": "glossary#term-Ace", "QKA": ACE_HIGH}),
    ],
)
def test_a_question_finds_its_answer_first(site_folder, edition, wanted):
    assert first_places(site_folder / edition, wanted) == wanted


@pytest.mark.parametrize("edition", ["", "sr"])
def test_each_answer_is_found_by_its_title_and_each_other_way_leads_somewhere(site_folder, edition):
    index = index_of(site_folder / edition)
    places = {entry["url"].replace(".html", ""): entry for entry in index}
    assert set(index[0]["vocabulary"]["asked"]) <= set(places)
    titles = {
        entry["heading"]: place
        for place, entry in places.items()
        if place.startswith("questions#") and entry["text"]
    }
    assert titles and first_places(site_folder / edition, titles) == titles


@pytest.mark.parametrize(
    ("edition", "wanted"),
    [
        (
            "",
            {
                "is 7h 8h 9h a run": "7H 8H 9H",
                "is K A 2 a run": "KH AH 2H",
                "10 j q": "TH JH QH",
                "KKK": "KH KS KC",
                "7♣, 10 of hearts, QS": "7C TH QS",
                "a king of hearts": "KH",
                "can I have three 7s": "7H 7S 7C",
                "four jacks": "JH JS JC JD",
                "3 or 4 players": "",
                "is ace 1 or 11": "",
                "as": "",
            },
        ),
        (
            "sr",
            {
                "дама краљ кец": "QH KH AH",
                "jel 7 8 9 herc niz": "7H 8H 9H",
                "dve dame": "QH QS",
                "jak": "",
            },
        ),
    ],
)
def test_the_hand_builder_reads_the_offered_cards_as_they_were_meant(site_folder, edition, wanted):
    for question, (_, hand) in ask(site_folder / edition, wanted).items():
        assert set(parse_cards(hand)) == set(parse_cards(wanted[question])), question


def test_an_answer_is_shown_whole_and_typed_cards_open_in_the_hand_builder(visit):
    page = visit("search.html?q=QKA")
    answer = page.locator("#results .answer")
    expect(answer).to_contain_text("Can the ace be high?")
    expect(answer.get_by_role("img", name="queen of hearts")).to_be_visible()
    expect(answer).to_contain_text("round the corner")
    page.locator("a.typed-cards").click()
    visit.wait(page)
    hand = page.locator("[data-ginlib=hand-builder] [data-hand]").first
    expect(hand.locator("[data-card]")).to_have_count(3)
    expect(hand.locator("[data-card=AH]")).to_be_visible()


def test_the_keyboard_reaches_a_result_and_back_returns_to_the_question(visit):
    page = visit("search.html?q=<img src=x> zzz")
    expect(page.get_by_role("status")).to_contain_text("Nothing was found")
    expect(page.get_by_role("link", name="Who goes first?")).to_be_visible()
    page.get_by_role("searchbox").fill("  DÉADWOOD ")
    page.keyboard.press("Enter")
    expect(page.locator("#results a").first).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/glossary.html#term-Deadwood")
    page.go_back()
    expect(page.locator("#results a[href='deadwood.html']")).to_be_visible()
