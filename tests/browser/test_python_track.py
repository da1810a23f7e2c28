from playwright.sync_api import expect

from ginlib.course.python_track.tasks import TASKS


def test_a_pupil_writes_code_stops_an_endless_loop_and_loses_nothing(visit):
    page = visit("python-cards.html")
    first, second = (page.locator("[data-ginlib=code-task]").nth(n) for n in range(2))
    editor, status = first.get_by_role("textbox"), first.get_by_role("status")
    check = first.get_by_role("button", name="Check")

    editor.focus()
    page.keyboard.press("Tab")  # passing by is not editing
    expect(check).to_be_focused()
    page.keyboard.press("Enter")
    expect(status).to_contain_text("returned 11")
    expect(first.locator(".gin-card")).to_have_attribute("aria-label", "jack of spades")

    editor.fill("")
    page.keyboard.type("def card_value(card):\nwhile card.rank > 10:\npass\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return min(card.rank, 10)")
    endless = (
        "def card_value(card):\n    while card.rank > 10:\n        pass\n"
        "    return min(card.rank, 10)"
    )
    for key in ("Tab", "Shift+Tab", "Control+Enter"):
        page.keyboard.press(key)
    expect(status).to_contain_text("Running")
    expect(editor).to_have_value(endless)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(check).to_be_focused()

    # While the loop runs, the other widget still answers.
    second.get_by_role("textbox").fill(TASKS["total-value"].solution)
    expect(second.get_by_role("button", name="Start again")).to_be_visible()
    (pupil,) = page.workers[1:]
    with pupil.expect_event("close"):
        first.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped")
    second.get_by_role("button", name="Check").click()
    expect(second.get_by_role("status")).to_contain_text("Passed")

    check.click()
    expect(status).to_contain_text("Running")
    page.reload()
    visit.wait(page)
    expect(editor).to_have_value(endless)
    expect(status).to_contain_text("then press Check")
    assert len(page.workers) == 1

    # Left alone, a loop is stopped by the clock.
    editor.fill("def card_value(card):\n    return card_value(card)")
    check.click()
    expect(status).to_contain_text("calls itself for ever")  # so Python has started
    editor.fill(endless)
    page.clock.install()
    check.click()
    expect(status).to_contain_text("Running")
    page.wait_for_timeout(500)
    for _ in range(300):
        if "so we stopped it" in status.inner_text():
            break
        page.clock.fast_forward("01:00")
        page.wait_for_timeout(200)
    expect(status).to_contain_text("so we stopped it")

    # Code that wrecks its own Python harms neither the page nor the next check.
    editor.fill("import os\nos._exit(1)")
    visit.allow("Pyodide|exit")
    check.click()
    expect(status).to_contain_text("brought Python down")
    editor.fill("def card_value(card):\n    return card_value(card)")
    check.click()
    expect(status).to_contain_text("calls itself for ever")
    expect(second.get_by_role("status")).to_contain_text("passed this task before")
