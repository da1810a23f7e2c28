"""Every widget ends in the same state whether each press is single, doubled or held.

Widgets are found in the built pages, and walked by `pressing.js`, so a new one joins by itself.
"""

import re
from itertools import cycle, islice
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
PRESSES = 14
APART = 200  # ms
# Chance and the time depend only on how many actions Python has had, so all readers get one deal.
SAME_LUCK = """
let actions = 0, draws = 0;
addEventListener("message", ({data}) => {
    if (String(data).includes('"message":')) [actions, draws] = [actions + 1, 0];
});
crypto.getRandomValues = (bytes) => {
    let seed = actions && actions * 1000 + draws++;
    return bytes.set(bytes.map(() => (seed = (seed * 48271 + 11) % 2147483647) >> 8)), bytes;
};
Date.now = () => 1800000000000;
"""
# What a widget needs before it has a main path.
LINKS = {"assignment": "assignment-link.txt", "projector": "assignment-link.txt"}
FILES = {"gradebook": sorted((DATA / "hand-ins").iterdir())}
STORED = {"today": sorted((DATA / "progress" / "version-1").glob("progress.*"))}


def tap(page, at):
    page.mouse.click(at["x"], at["y"])
    passing(page, APART)


def passing(page, time):
    page.evaluate("(time) => pressing.pass(time)", time)


def tap_twice(page, at):
    tap(page, at)
    page.mouse.click(at["x"], at["y"])


def press_again_and_hold(page, at):
    page.keyboard.press("Enter")
    passing(page, APART)
    page.keyboard.down("Enter")
    for _ in range(2):
        passing(page, 500)
        page.keyboard.down("Enter")  # while it is down, this is the key repeating
    page.keyboard.up("Enter")


def widgets(site):
    """Each kind of widget, and the English page with it that has the fewest to start."""
    pages = {
        name: re.findall(r'data-ginlib="([\w-]+)"', (site.folder / name).read_text("utf-8"))
        for name in site.pages
        if "/" not in name
    }
    found = {}
    for name in sorted(pages, key=lambda name: len(pages[name])):
        found |= {kind: name for kind in pages[name] if kind not in found}
    return found


def reader(visit, site):
    context = visit.context(reduced_motion="reduce")
    (worker,) = site.folder.glob("_assets/*/worker.js")
    script = SAME_LUCK + worker.read_text("utf-8")
    context.route(
        "**/worker.js", lambda to: to.fulfill(body=script, content_type="text/javascript")
    )
    source = Path(__file__).with_name("pressing.js").read_text("utf-8")
    context.add_init_script(f"(() => {{ {source} }})()")
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def walk(visit, page, kind, name, *ways, style=""):
    """The name of each control that was pressed, in these ways by turns, and the state after it."""
    link = (DATA / "classroom" / LINKS[kind]).read_text("utf-8").strip() if kind in LINKS else ""
    page.goto(visit.url + "licences.txt")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.evaluate(
        """(texts) => {
            const book = new URL(".", location).pathname;
            for (const [key, text] of texts) localStorage.setItem(`ginlib ${book} ${key}`, text);
        }""",
        [(path.name, path.read_text("utf-8")) for path in STORED.get(kind, ())],
    )
    page.goto(visit.url + name + "".join(link.partition("#")[1:]))
    visit.wait(page)
    if style:
        page.add_style_tag(content=style)
    widget = page.locator(f"[data-ginlib={kind}]").first
    if kind in FILES:
        widget.locator("[type=file]").first.set_input_files(FILES[kind])
        page.wait_for_function("document.querySelector('[data-after], .gin table')")
    states = []
    for press in islice(cycle(ways), PRESSES):
        widget.evaluate("(widget) => pressing.settle(widget)")
        states.append(widget.evaluate("(widget) => pressing.state(widget)"))
        if not (at := widget.evaluate("(widget) => pressing.aim(widget)")):
            break
        states.append(at["name"])
        (tap if at["repeats"] else press)(page, at)
    return states[:-1]


def test_doubled_taps_and_held_keys_end_as_single_ones_do(visit, site):
    page, found = reader(visit, site), widgets(site)
    assert {"table", "assignment", "final-test", "score-keeper", "gradebook"} < found.keys()
    for kind, name in found.items():
        once = walk(visit, page, kind, name, tap)
        assert any(state["sent"] for state in once[::2]), f"nothing was done in {kind}"
        # Three, so that a widget whose steps come in pairs has each pressed in both ways.
        again = walk(visit, page, kind, name, tap_twice, press_again_and_hold, tap_twice)
        for place, state in enumerate(again):
            assert state == once[place], f"{kind}: {once[1:place:2]}"


def test_the_sweep_notices_a_second_tap_that_lands(visit, site):
    page, unshielded = reader(visit, site), ".gin-shield { display: none }"
    once = walk(visit, page, "final-test", "final-test.html", tap)
    assert walk(visit, page, "final-test", "final-test.html", tap_twice, style=unshielded) != once


def test_quick_taps_on_different_cards_all_count(visit, site):
    page = reader(visit, site)  # no time passes, so each tapped card stays covered
    page.goto(site.url + "melds.html")
    visit.wait(page)
    hand = page.locator("[data-exercise] [data-hand]:not([data-one])").first
    hand.scroll_into_view_if_needed()
    boxes = [card.bounding_box() for card in hand.locator("button").all()]
    for box in boxes:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    passing(page, 0)
    assert hand.locator("[aria-pressed=true]").count() == len(boxes) > 3


def test_while_an_answer_is_slow_no_tap_lands_on_the_question_that_is_going(visit, site):
    page = reader(visit, site)
    page.goto(site.url + "final-test.html")
    visit.wait(page)
    page.locator("[data-ginlib=final-test] .gin-main").click()
    page.evaluate("pressing.pass(1000)")
    page.evaluate("Worker.prototype.postMessage = () => {}")
    page.get_by_role("button", name="Skip").click()
    page.evaluate("pressing.tick(1000)")
    other = page.locator("[data-ginlib=final-test] button[aria-pressed]").first
    other.click(force=True)
    assert other.get_attribute("aria-pressed") == "false"
