from playwright.sync_api import expect

GIN_BONUS = "What is the bonus for gin?"


def test_the_first_tap_after_typing_plays_by_that_number_unless_it_is_refused(visit):
    page = visit("house-rules.html", width=360)
    play = page.get_by_role("link", name="Play by these rules")
    page.get_by_label(GIN_BONUS).fill("lots")
    play.click()
    expect(page.get_by_text("cannot be used here")).to_be_in_viewport()
    assert page.url.endswith("house-rules.html")
    page.get_by_label(GIN_BONUS).fill("45")
    play.click()
    page.wait_for_url("**/play.html#*rules=10-n-n-n-45-*")


def test_a_reload_keeps_a_choice_made_after_a_link(visit):
    rules = "tie.n-10-n-n-n-33-10-x-n-n-n-n-100-100-20-n-100-n-n-lo-w"
    page = visit(f"house-rules.html#v=1&rules={rules}", width=360)
    card = page.locator(".gin-rules-card")
    expect(card).to_contain_text("33 points")
    page.get_by_label(GIN_BONUS).fill("44")
    page.keyboard.press("Tab")
    expect(card).to_contain_text("44 points")
    page.reload()
    visit.wait(page)
    expect(card).to_contain_text("44 points")
    expect(card).to_contain_text("Nobody scores")
