"""The pages, their theme, and how they come to life or say why they cannot."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

BUILDER = "[data-ginlib=hand-builder]"


def hold_back(context, pattern):
    """Requests that wait until the test lets them go."""
    held = []
    context.route(pattern, lambda route: held.append(route))
    return held


def cards(page):
    return page.locator(BUILDER).first.locator("button[data-card]:visible")


def test_cards_are_on_the_first_screen_and_early_taps_get_their_verdict(visit):
    context = visit.context()
    held = hold_back(context, "**/ginlib.zip")
    page = visit(context=context, live=False)
    notice, status = page.locator("#python"), page.locator(f"{BUILDER} [role=status]").first
    expect(notice).to_contain_text(re.compile("getting ready", re.IGNORECASE), use_inner_text=True)
    places = [card.bounding_box() for card in cards(page).all()]
    assert max(box["y"] + box["height"] for box in places) < notice.bounding_box()["y"]

    sevens = page.locator(BUILDER).first.locator("button[data-card^='7']:visible")
    for card in sevens.all():
        card.click()
        expect(card).to_have_attribute("aria-pressed", "true")
    top = page.locator(BUILDER).first.bounding_box()["y"]
    expect(status).to_have_class(re.compile("gin-good"))

    held[0].continue_()
    visit.wait(page)
    expect(status).to_have_class(re.compile("gin-good"))
    expect(notice).to_have_text("", use_inner_text=True)
    assert page.locator(BUILDER).first.bounding_box()["y"] == top


@pytest.mark.parametrize("case", ["JavaScript is off", "Opened as a file", "too old"])
def test_where_python_cannot_run_the_cards_show_and_the_page_says_why(visit, site, case):
    context = visit.context(java_script_enabled=case != "JavaScript is off")
    if case == "too old":
        context.add_init_script("delete window.WebAssembly")
    if as_file := case == "Opened as a file":
        visit.allow("CORS|ERR_FAILED")  # the browser refuses modules there
    path = (site.folder / "index.html").as_uri() if as_file else "index.html"
    page = visit(path, context=context, live=False)
    assert case in page.locator("#python").inner_text()
    assert cards(page).count() == 10
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Melds").click()
    assert page.url.endswith("melds.html")


def test_any_failed_download_is_reported_and_can_be_tried_again(visit, site):
    visit.allow("")  # every load but the last is meant to fail
    page = visit.context().new_page()
    for name, damage in [
        ("worker.js", {"status": 404}),
        ("view.js", {"status": 404}),
        ("pyodide.asm.js", {"status": 503}),
        ("python_start.zip", {"body": "PK, and no more"}),
        ("pyodide.asm.wasm", {"body": "<html>Sign in to the school network</html>"}),
    ]:
        page.context.unroute_all()
        page.context.route(f"**/{name}", lambda route, _, damage=damage: route.fulfill(**damage))
        page.goto(site.url)
        said = "did not load" if name in ("worker.js", "view.js") else "missing or damaged"
        expect(page.locator("#python"), name).to_contain_text(said, use_inner_text=True)

    page.context.unroute_all()
    wasm = next(site.folder.glob("_pyodide/*/*.wasm")).read_bytes()
    # And a host that does not know WebAssembly's type is good enough.
    page.context.route("**/*.wasm", lambda route: route.fulfill(body=wasm, content_type="text/x"))
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    visit.wait(page)


def test_later_pages_start_from_a_kept_memory_and_still_deal_at_random(visit):
    kept = """async (damage) => {
        for (;; await new Promise((later) => setTimeout(later, 100))) {
            const [name] = await caches.keys();
            const cache = name && (await caches.open(name));
            const [key] = cache ? await cache.keys() : [];
            const size = key ? (await (await cache.match(key))?.blob())?.size : 0;
            if (size > 1e6) return damage && cache.put(key, new Response("damaged!"));
        }
    }"""
    page = visit(first_visit=True)
    hands = set()
    for damage in (False, False, True):
        page.evaluate(kept, damage)
        page.reload()
        visit.wait(page)
        builder = page.locator(BUILDER).first
        builder.get_by_text("Choose your own cards").click()
        builder.get_by_role("button", name="New hand").click()
        expect(builder).not_to_have_attribute("data-waiting", "")
        hands.add(tuple(card.get_attribute("data-card") for card in cards(page).all()))
    assert len(hands) == 3


def test_a_link_opens_its_hand_even_in_a_page_that_is_already_open(visit, site):
    page = visit("score-my-hand.html#v=1&hand=7C8C9C")
    held = page.locator(BUILDER).first.locator(".gin-baize button[data-card]")
    expect(held).to_have_count(3)
    page.evaluate("location.hash = 'v=1&hand=AS2S3S4S'")
    expect(held).to_have_count(4)
    page.evaluate("location.hash = 'text'")  # a heading is no new link
    page.get_by_text("Choose your own cards").first.evaluate("(s) => (s.parentNode.open = true)")
    page.get_by_role("button", name="Copy link").first.click()
    link = unquote(page.get_by_label("Link", exact=True).first.input_value())
    assert link.startswith(f"{site.url}score-my-hand.html#v=1&hand=AS2S3S4S")


def test_colours_follow_the_device_until_chosen_and_are_remembered(visit):
    page = visit("search.html", width=1280, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("Dark colours").uncheck()
    page.get_by_label("Four-colour deck").check()
    page.get_by_role("link", name="Start here").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.locator("button.gin-C").first).to_have_css("color", "rgb(0, 117, 58)")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rules_print_on_one_sheet(visit, paper):
    printed = visit("rules.html").pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1


@pytest.mark.parametrize("width", [360, 1280])
def test_the_contents_open_at_the_page_being_read(visit, width):
    page = visit("glossary.html", live=False, width=width)
    if width == 360:
        page.get_by_role("button", name="Contents").click()
    expect(page.locator("#contents [aria-current]")).to_be_in_viewport()
    if width == 360:
        expect(page.get_by_role("button", name="Close")).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
