"""One deal's way from the table to Progress, a later review, Today and a friend."""

from playwright.sync_api import expect

from ginlib import Match
from tests.browser.table_player import HURRY, Player, press, resume
from tests.present.table.at_table import stacked


def reader(visit, path):
    context = visit.context(reduced_motion="reduce")
    context.add_init_script(HURRY)
    return visit(path, context=context)


def play_on(page):
    player = Player(page, lambda selector: page.locator(f".gin-table {selector}").click())
    player.finish_deal()


def follow(visit, page, name):
    page.locator(".gin").get_by_role("link", name=name).click()
    visit.wait(page)


def test_a_deal_is_counted_reviewed_asked_again_and_tried_by_a_friend(visit):
    deal = stacked(dealer="7H 8S QH JS KH 2D 3D 8D 5S 3C")
    blunder = deal.play("take").play("discard 9S")  # breaks a meld, where a knock was there
    page = reader(visit, "play.html")
    resume(page, Match.start("pagat", 1, first_dealer=1, deal=blunder))
    play_on(page)

    page.goto(f"{visit.url}progress.html")
    visit.wait(page)
    expect(page.get_by_role("table", name="Your games")).to_contain_text("of 1")
    expect(page.locator(".gin-progress")).to_contain_text("too early to tell")
    follow(visit, page, "Review a finished deal")
    press(page, "clear mistake")
    expect(page.locator(".gin-table")).to_contain_text("breaks the meld")
    press(page, "Send to a friend")
    link = page.get_by_label("The link").input_value()
    press(page, "Back")
    follow(visit, page, "Today")
    expect(page.locator(".gin-today")).to_contain_text("From your deal")

    friend = reader(visit, link)
    press(friend, "Play this deal")
    play_on(friend)
    press(friend, "Compare")
    expect(friend.locator(".gin-coach-moment")).to_contain_text("Turn 1: the first difference")
