"""The grid of the 52 cards, by keyboard on the narrowest phone."""

from playwright.sync_api import expect

from tests.browser.test_odds_and_strategy import AXE


def test_a_guess_by_keyboard_outlives_a_reload_and_is_set_beside_the_real_hand(visit):
    page = visit("reading.html", width=320)
    reader = page.locator("[data-ginlib=hand-reader]").first
    reader.locator("button[data-card]").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(reader).to_contain_text("Chosen: 1 of")
    page.reload()
    expect(reader.locator("button[data-card]").nth(1)).to_have_attribute("aria-pressed", "true")
    reader.get_by_role("button", name="Show the hand").click()
    expect(reader.get_by_role("status")).to_contain_text("of 1.")
    expect(reader.locator(".gin-grid-real, .gin-grid-taken")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert not page.evaluate("axe.run('[data-ginlib=hand-reader]')")["violations"]
