"""A reader whose Python is still on its way."""

import json

from playwright.sync_api import expect

from ginlib.course.exercises.files import exercise_named

HEARTS = "index-hearts"
GIN_BONUS = "What is the bonus for gin?"


def without_python(context):
    """Gives the function that lets it come, to this page and to later ones."""
    held = []
    context.route("**/ginlib.zip", lambda route: held.append(route))

    def let_it_come():
        while not held:
            context.pages[0].wait_for_timeout(20)
        context.unroute_all()

    return let_it_come


def stored(page, prefix):
    items = page.evaluate("Object.entries(localStorage)")
    return [json.loads(text) for key, text in items if key.split()[-1].startswith(prefix)]


def steps(page):
    events = {event["id"]: event for log in stored(page, "progress.") for event in log["events"]}
    in_order = sorted(events.values(), key=lambda event: event["time"])
    return [(event["did"], event.get("right")) for event in in_order]


def tap(widget, cards):
    for card in cards:
        widget.locator(f"button[data-card='{card}']").dispatch_event("click")


def test_attempts_are_answered_at_once_and_count_once_across_a_reload_and_another_page(visit, site):
    context = visit.context()
    let_it_come = without_python(context)
    page = visit(context=context, live=False)
    exercise = page.locator(f"[data-exercise={HEARTS}]")
    status, check = exercise.get_by_role("status"), exercise.get_by_role("button", name="Check")
    first, *others = exercise_named(HEARTS).solution.cards
    tap(exercise, [first])
    check.click()
    expect(status).to_contain_text("Not yet.")
    page.reload()
    expect(status).to_contain_text("Not yet.")
    exercise.get_by_role("button", name="Hint").click()
    expect(status).to_contain_text("Hint 1")
    tap(exercise, others)
    check.click()
    expect(status).to_contain_text("Right!")
    shown = exercise.inner_text()
    assert not steps(page)

    page.goto(site.url + "score-my-hand.html")
    let_it_come()
    visit.wait(page)
    assert steps(page) == [("answer", False), ("hint", None), ("answer", True)]
    assert not stored(page, "waiting.")

    let_it_come = without_python(context)
    page.goto(site.url)
    expect(exercise).to_contain_text("Any work that you saved here")
    expect(check).to_be_hidden()
    other = page.locator("[data-exercise]").nth(1)
    other.get_by_role("button", name="Hint").click()
    expect(other.get_by_role("status")).to_contain_text("Hint 1")
    let_it_come()
    visit.wait(page)
    assert exercise.inner_text() == shown
    expect(other.get_by_role("status")).to_contain_text("Hint 1")
    assert steps(page)[2:] == [("answer", True), ("hint", None)]


def test_an_answer_that_was_not_foreseen_says_that_it_waits(visit):
    context = visit.context()
    let_it_come = without_python(context)
    page = visit("sr/scoring.html", context=context, live=False)
    exercise = page.locator("[data-exercise]:has(input):not(:has(.gin-choices))").first
    for field in exercise.get_by_role("textbox").all():
        field.fill("9876")
    page.keyboard.press("Enter")
    expect(exercise.locator("[role=status] .gin-not-ready")).to_be_visible()
    let_it_come()
    expect(exercise.locator(".gin-wrong")).to_be_visible()
    expect(exercise.locator(".gin-not-ready")).to_have_count(0)
    assert steps(page) == [("answer", False)]


def test_a_house_rule_and_a_link_are_kept_even_before_the_pages_script_has_come(visit):
    context, scripts = visit.context(), []
    context.route("**/page.js", lambda route: scripts.append(route), times=1)
    page = context.new_page()
    page.goto(visit.url + "house-rules.html", wait_until="commit")
    page.get_by_label(GIN_BONUS).fill("45")
    page.get_by_role("link", name="Keep score by these rules").click()
    scripts[0].continue_()
    page.wait_for_url("**/score-sheet.html#*rules=10-n-n-n-45-*", wait_until="commit")
