import re

from playwright.sync_api import expect


def printed_pages(page, button):
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(".gin-printout")).to_be_attached()
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))


def test_house_rules_reach_a_score_sheet_that_two_tabs_share_and_that_prints(visit):
    page = visit("house-rules.html", width=320)
    page.get_by_label("Start from a rule set").select_option("hollywood")
    expect(page.get_by_role("status")).to_contain_text("Hollywood")
    page.get_by_label("What is the bonus for gin?").fill("45")
    page.keyboard.press("Tab")
    expect(page.locator(".gin-rules-card")).to_contain_text("45 points")
    assert printed_pages(page, "Print the card") == 1

    page.get_by_role("link", name="Keep score by these rules").click()
    page.wait_for_url("**/score-sheet.html#*")
    visit.wait(page)
    other = visit("score-sheet.html", context=page.context)
    page.get_by_label("Player A", exact=True).fill("<i>Ana")
    page.keyboard.press("Tab")
    for tab, total in [(page, "55"), (other, "110")]:
        tab.get_by_role("button", name="<i>Ana", exact=True).click()
        tab.get_by_label("Deadwood: <i>Ana").fill("0")
        tab.get_by_label("Deadwood: Player B").fill("10")
        tab.keyboard.press("Enter")
        for each in (page, other):
            expect(each.locator(".gin-score tfoot").first).to_contain_text(total)
        expect(tab.get_by_label("Deadwood: Player B")).to_have_value("")

    page.reload()
    visit.wait(page)
    page.get_by_role("button", name="Correct this deal: 1").click()
    expect(page.get_by_text("Correct deal 1")).to_be_focused()
    page.get_by_label("Deadwood: Player B").fill("11")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator(".gin-score tfoot").first).to_contain_text("111")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert printed_pages(page, "Print") == 1


def tap_twice(page, button):
    """Two real taps on one spot, whatever has come to lie there."""
    button.click(trial=True)
    box = button.bounding_box()
    for pause in (200, 500):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def test_double_taps_do_one_thing_and_a_reload_loses_nothing(visit):
    page = visit("score-sheet.html")
    status = page.get_by_role("status")

    def button(name):
        return page.get_by_role("button", name=name, exact=True).first

    for left in (1, 2):
        button("Player A").click()
        page.get_by_label("Deadwood: Player A").fill("0")
        page.get_by_label("Deadwood: Player B").fill(str(left))
        tap_twice(page, button("Add to the sheet"))
        expect(status).to_contain_text(f"Gin: 2{left} points")
        expect(page.locator(".gin-deal-button")).to_have_count(1)
        button("New game").click()
        expect(status).to_contain_text("A new game has begun")
    page.get_by_text("Saved games", exact=True).click()
    tap_twice(page, button("Delete"))
    expect(page.locator(".gin-saved")).to_have_count(1)

    page.get_by_label("Deadwood: Player B").press_sequentially("10 + 4")
    page.get_by_label("Player A", exact=True).press_sequentially("Ana M")
    page.wait_for_function("Object.values(localStorage).some((text) => text.includes('Ana M'))")
    page.reload()
    visit.wait(page)
    expect(page.get_by_label("Deadwood: Player B")).to_have_value("10 + 4")
    expect(button("Ana M")).to_be_visible()
    button("Undo").click()
    expect(page.locator(".gin-saved")).to_have_count(2)
