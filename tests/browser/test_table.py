"""The table in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ginlib import Match, Rules
from ginlib.play.record import read_record
from ginlib.present.core.links import write_rules
from tests.browser.table_player import HURRY, IDLE, Player, centre, held, press, resume
from tests.present.table.at_table import stacked

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"


def sit_down(visit, link="", **screen):
    context = visit.context(reduced_motion="reduce", **screen)
    context.add_init_script(HURRY)
    return visit(f"play.html{link}", context=context)


def test_a_match_is_played_to_its_end_by_tapping_with_a_reload_midway(visit):
    page = sit_down(visit, has_touch=True)
    resume(page, Match.start("pagat", seed=8))
    table = page.locator(".gin-table")
    player = Player(page, lambda selector: table.locator(selector).tap())
    player.finish_deal()
    press(page, "Next deal")
    for _ in range(4):
        player.move()
    page.wait_for_function(IDLE)
    before = table.inner_text()
    page.reload()
    visit.wait(page)
    assert table.inner_text() == before

    spilled = "(lines) => lines.filter((line) => line.scrollHeight > line.clientHeight + 4).length"
    while player.finish_deal() == "Next deal":
        assert not table.locator("[role=status] > p").evaluate_all(spilled)
        press(page, "Next deal")
    assert len(player.places) == 1, "a part of the table moved between turns"
    verdict = table.get_by_role("status").inner_text()
    press(page, "Menu")
    with page.expect_download() as download:
        press(page, "Save the record")
    sheet = read_record(download.value.path().read_bytes()).match.sheet
    assert sheet.over
    assert f"{sheet.totals[sheet.winner]} to {sheet.totals[1 - sheet.winner]}" in verdict


def test_a_deal_is_played_by_keyboard_and_the_focus_never_leaves_the_table(visit):
    page = sit_down(visit, width=1280, height=800)
    resume(page, Match.start("pagat", seed=8))

    def by_keys(selector):
        for _ in range(40):
            assert page.evaluate("!!document.activeElement.closest('.gin-table')")
            key = page.evaluate(
                """(selector) => {
                    const [here, goal] = [document.activeElement, document.querySelector(selector)];
                    if (here === goal) return "Enter";
                    if (here.closest("[data-hand]")?.contains(goal)) return "ArrowRight";
                    const ahead = here.compareDocumentPosition(goal) & 4;
                    return ahead ? "Tab" : "Shift+Tab";
                }""",
                f".gin-table {selector}",
            )
            page.keyboard.press(key)
            if key == "Enter":
                page.wait_for_function(IDLE)
                return
        pytest.fail(f"the keyboard cannot reach {selector}")

    assert Player(page, by_keys).finish_deal() == "Next deal"
    expect(page.locator(".gin-table [data-key=action-1]")).to_be_focused()


def faults(page):
    """What is off the screen, too small to tap, under words, or against WCAG."""
    return page.evaluate(
        """async () => {
        const felt = document.querySelector(".gin-table .gin-felt");
        const box = felt.getBoundingClientRect();
        const small = [...felt.querySelectorAll("button, select")].filter(
            (each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
        const cut = [felt, ...felt.querySelectorAll(".gin-felt-own, .gin-felt-row")].filter(
            (each) => each.scrollWidth > each.clientWidth + 2);
        const covered = [...felt.querySelectorAll("button.gin-card")].filter((card) => {
            card.scrollIntoView({block: "nearest", behavior: "instant"});
            const {left, top} = card.getBoundingClientRect();
            return document.elementFromPoint(left + 8, top + 3)?.closest(".gin-status");
        });
        return [
            ...(box.height > innerHeight || box.right > innerWidth ? ["too large"] : []),
            ...[...small, ...cut, ...covered].map((each) => each.outerHTML.slice(0, 120)),
            ...(await axe.run(felt)).violations.map((each) => `${each.id}: ${each.nodes[0].html}`),
        ];
    }"""
    )


def test_the_table_fits_a_phone_either_way_up_and_two_tabs_show_one_game(visit):
    rules = Rules(gin_bonus=40)
    page = sit_down(visit, f"#v=1&rules={write_rules(rules)}")
    page.add_script_tag(path=AXE)
    assert faults(page) == []
    press(page, "Expert")
    press(page, "Deal the cards")
    expect(page.locator(".gin-table [data-key=score]")).to_contain_text("House rules")
    expect(page.locator(".gin-table .gin-felt")).to_be_in_viewport(ratio=1)

    resume(page, match := Match.start(rules, seed=8, first_dealer=1))
    other = visit("play.html", context=page.context)
    press(other, "Take")
    expect(page.locator(".gin-table [role=status]")).to_contain_text(re.compile("You take"))
    other.close()
    for width, height, scheme in [(320, 640, "light"), (360, 640, "dark"), (640, 360, "light")]:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        assert faults(page) == []

    press(page, "Hint")
    expect(page.locator(".gin-table [role=status]")).to_contain_text("The coach would")
    for width, height in [(320, 568), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        assert faults(page) == []
    player = Player(page, lambda selector: page.locator(f".gin-table {selector}").click())
    player.taken = match.deal.pile[-1]
    player.finish_deal()
    assert faults(page) == []
    press(page, "Review")
    expect(page.locator(".gin-table")).to_contain_text("Every decision")
    assert faults(page) == []
    for label in ("Close", "Menu", "Earlier games"):
        press(page, label)
    assert faults(page) == []


# Notes the name of each thing that is set moving.
WATCH = """() => {
    const animate = Element.prototype.animate;
    window.moved = [];
    Element.prototype.animate = function (...given) {
        moved.push(this.dataset.travel);
        return animate.apply(this, given);
    };
}"""


def test_cards_travel_and_are_dragged_by_finger_and_mouse_on_the_whole_screen(visit):
    page = visit("play.html", has_touch=True)
    page.evaluate(WATCH)
    devtools = page.context.new_cdp_session(page)

    def finger(source, target):
        (x, y), (to_x, to_y) = centre(page, source), centre(page, target)
        stroke = {"x": x, "y": y, "xDistance": to_x - x, "yDistance": to_y - y}
        devtools.send("Input.synthesizeScrollGesture", stroke | {"gestureSourceType": "touch"})

    def mouse(source, target):
        page.mouse.move(*centre(page, source))
        page.mouse.down()
        page.mouse.move(*centre(page, target), steps=3)
        page.mouse.up()

    def travellers():
        page.wait_for_function(f"{IDLE} && !document.getAnimations().length")
        page.wait_for_function("!document.querySelector('.gin-shield, .gin-dragged')")
        return set(page.evaluate("moved.splice(0)"))

    resume(page, Match.start("pagat", 1, first_dealer=1, deal=stacked()))
    travellers()
    top = page.evaluate("scrollY")
    finger("[data-key=pile]", "[data-hand]")
    assert "6H" in travellers() & set(held(page))
    finger("[data-card=KS]", "[data-card='4H']")
    travellers()
    assert held(page)[0] == "KS"
    assert page.evaluate("scrollY") == top

    page.set_viewport_size({"width": 1600, "height": 1000})
    width = page.locator(".gin-table [data-card=KS]").bounding_box()["width"]
    press(page, "Full screen")
    felt = page.locator(".gin-felt").bounding_box()
    assert [felt["width"], felt["height"]] == page.evaluate("[innerWidth, innerHeight]")
    assert page.locator(".gin-table [data-card=KS]").bounding_box()["width"] > 1.3 * width
    travellers()
    mouse("[data-card=KS]", "[data-key=pile]")
    assert travellers() >= {"KS", "back-10", page.get_attribute("[data-key=pile]", "data-card")}
    assert "KS" not in held(page)

    page.emulate_media(reduced_motion="reduce")
    mouse("[data-key=stock]", "[data-hand]")
    assert (travellers(), len(held(page))) == (set(), 11)
    press(page, "Leave full screen")
    expect(page.locator("main .gin-table [data-key=size]")).to_be_focused()


def tap_twice(page, name, gap=200):
    """At the same point of the screen, whatever is there by then."""
    button = page.locator(".gin-table").get_by_role("button", name=name, exact=True)
    button.hover()  # waits until nothing covers it
    box = button.bounding_box()
    for wait in (gap, 600):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)
    page.wait_for_function(IDLE)


def test_a_second_tap_or_enter_does_nothing_that_was_not_meant(visit):
    page = visit("play.html", reduced_motion="reduce")  # unhurried: the view has timers too
    status = page.locator(".gin-table [role=status]")
    knocked = stacked().play("take").play("knock KS").finish_turn()
    resume(page, Match.start("pagat", 1, first_dealer=0, deal=knocked))
    for gap in (200, 900):
        tap_twice(page, "Done", gap)
        expect(status).to_contain_text("you could get down to 8")
    tap_twice(page, "Do it for me")
    expect(status).to_contain_text("Beginner wins the deal and scores 7 points")
    press(page, "Menu")
    press(page, "Step through")
    tap_twice(page, "Next")
    expect(status).to_contain_text("Beginner knocks")

    press(page, "Close")
    taken = Match.start("pagat", 1, first_dealer=1, deal=stacked().play("take"))
    for holding in (False, True):
        resume(page, taken, ("Ana", "Ben"))
        press(page, "I am Ana")
        page.locator(".gin-table [data-card=KS]").click()
        page.locator(".gin-table [data-key=action-1]").focus()
        for wait in (200, 900, 300):
            (page.keyboard.down if holding else page.keyboard.press)("Enter")
            page.wait_for_timeout(wait)
        page.keyboard.up("Enter")
        expect(status).to_contain_text("Pass the device to Ben")
        expect(page.locator(".gin-table [data-hand]")).to_have_count(0)


def test_large_text_cuts_off_no_words_and_a_link_yields_to_a_later_choice(visit):
    page = sit_down(visit, f"#v=1&rules={write_rules(Rules(gin_bonus=40))}")
    resume(page, Match.start("pagat", 1, first_dealer=1, deal=stacked()))
    page.reload()
    visit.wait(page)
    expect(page.locator(".gin-table [data-key=score]")).to_contain_text("Pagat")

    page.add_style_tag(content="html { font-size: 200% !important; }")
    cut = """() => [...document.querySelectorAll(".gin-table :is(.gin-felt, .gin-felt > *)")]
        .filter((part) => part.scrollHeight > part.clientHeight + 2
            || part.scrollWidth > part.clientWidth + 2)
        .map((part) => part.className)"""
    for label in ("Hint", "Take", "Hint", "Knock", "Do it for me"):
        assert page.evaluate(cut) == []
        press(page, label)
    assert page.evaluate(cut) == []


def test_the_showdown_shows_an_error_by_its_form_and_then_the_new_score(visit):
    page = visit("score-my-hand.html")
    widget = page.locator(".gin-showdown")
    field = widget.get_by_label("Defender", exact=True)
    cards = field.input_value()
    field.fill("12H")
    widget.get_by_role("button", name="Score these hands").click()
    expect(widget.locator("form [role=status]")).to_be_in_viewport(ratio=0.9)
    expect(widget).not_to_contain_text("points")
    field.fill(cards)
    widget.get_by_role("button", name="Score these hands").click()
    expect(widget.get_by_role("status")).to_contain_text("points")
    expect(widget.get_by_role("status")).to_be_in_viewport(ratio=0.9)
