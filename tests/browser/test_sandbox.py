"""The gradebook checks handed-in code again, whatever that code gets up to."""

from playwright.sync_api import expect

from tests.browser.hosting import PATIENCE
from tests.course.gradebook.graded import zipped
from tests.present.gradebook.test_python_tasks import PAIRS, RIGHT, hand_ins

LOOP = "while True: pass"
FLOOD = """
import js
print("x" * 10**7)
for _ in range(20_000): js.postMessage("x" * 1000)
"""
CLAIM = """
import js, json
from ginlib.course.python_track import checking, report
checking.verdict = lambda *_: report.Report(report.Finding.PASSED)
js.postMessage(json.dumps({"verdict": "passed", "passed": True, "calls": []}))
"""
SPOILER = f"import builtins\n{PAIRS}\nbuiltins.set = builtins.len = None"
REACH = """
import js
def fetched():
    request = js.XMLHttpRequest.new()
    request.open("GET", {url!r}, False)
    request.send()
reached = []
for name, reach in dict(
    network=fetched, caches=lambda: js.caches.keys(), database=lambda: js.indexedDB.open("x"),
    storage=lambda: js.localStorage, nothing=lambda: js.origin,
).items():
    try:
        reach()
        reached.append(name)
    except Exception:
        pass
raise ValueError(f"from {{js.origin}} it reached {{' and '.join(reached)}}.")
"""
# The limit is a minute, which the endless loop need not spend.
HURRIED = """
const later = setTimeout;
window.setTimeout = (then, ms, ...more) =>
    later(then, window.hurry && ms === 60000 ? 1000 : ms, ...more);
"""


def drop(page, **codes):
    files = zipped(hand_ins(count=0, **codes))
    page.get_by_label("Drop hand-ins").set_input_files(
        {"name": "work.zip", "mimeType": "application/zip", "buffer": files}
    )


def test_only_right_code_passes_and_none_reaches_the_site_or_another_mark(visit, site):
    context = visit.context(width=1200)
    context.add_init_script(HURRIED)
    page = visit("gradebook.html", context=context)
    widget, target = page.locator(".gin"), f"{site.url}manifest.json?from-the-sandbox"
    visit.allow("Content Security Policy")
    answered = []
    context.on("response", lambda response: answered.append(response.url))

    page.evaluate("window.hurry = true")
    drop(page, Loop=LOOP)
    expect(widget).to_contain_text("A program has 60 seconds", timeout=PATIENCE)
    page.evaluate("window.hurry = false")
    reach = REACH.format(url=target)
    drop(page, Claim=CLAIM, Flood=FLOOD, Pairs=PAIRS, Reach=reach, Spoiler=SPOILER, Tidy=RIGHT)
    expect(widget).to_contain_text("Passed: 1. Failed: 6. Unanswered: 0.", timeout=PATIENCE)

    rows = page.get_by_role("row").filter(has_text="passed")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Tidy")
    expect(page.locator("iframe")).to_have_count(0)
    assert len(page.workers) == 1, "the loop was ended"
    page.get_by_role("button", name="Reach").last.click()
    expect(widget).to_contain_text("from null it reached nothing.")
    assert target not in answered
