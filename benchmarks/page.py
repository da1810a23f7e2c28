"""How soon a chapter is live, how much it loads, and how soon a tap gets its verdict.

    python -m benchmarks.page [--site FOLDER] [--page deadwood.html] [--runs 9]

Each load is in a new browser profile, so nothing is cached, and the pages take turns. The chapter
counts as live when its last widget is. It is compared with the faster of two pages that only start
Pyodide, one on the page's thread and one in a worker.

Chromium's throttle leaves workers at about full speed (the run prints how much it slowed ours).
The limit is on that setting. A second, harsher figure also makes the worker spin after each
request, until that has taken four times as long.
"""

import gzip
import statistics
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.built_site import parser_for, report, site_and_scratch
from ginlib.site.runtime import FOLDER
from tests.browser.hosting import ALL_LIVE, PATIENCE, hosted, launch, wait_until_live

SLOWDOWN = 4
PHONE = {"width": 360, "height": 640}

START = f"""
import {{ loadPyodide }} from "/gin/{FOLDER}/pyodide.js";
import createPyodideModule from "/gin/{FOLDER}/pyodide.asm.js";
await loadPyodide({{ indexURL: "/gin/{FOLDER}/", createPyodideModule }});
"""
BARE = {
    "thread.html": f"<script type=module>{START} window.liveAt = performance.now()</script>",
    "worker.html": """<script>new Worker("worker.js", { type: "module" }).onmessage =
        () => (window.liveAt = performance.now())</script>""",
    "worker.js": f"{START} postMessage(0);",
}
NOTE_WHEN_LIVE = f"""new MutationObserver(() => {{
    if ({ALL_LIVE}) window.liveAt ??= performance.now();
}}).observe(document, {{ subtree: true, attributeFilter: ["data-live"] }})"""

SPIN = """() => Math.min(...[1, 2, 3, 4, 5].map(() => {
    const start = performance.now();
    let sum = 0;
    for (let i = 0; i < 1e7; i++) sum = (sum * 31 + i) | 0;
    self.sum = sum;
    return performance.now() - start;
}))"""
SLOW_THE_WORKER = """(factor) => {
    const { onmessage, postMessage } = self;
    let start;
    self.onmessage = (event) => { start = performance.now(); onmessage(event); };
    self.postMessage = (reply) => {
        const end = start + (performance.now() - start) * factor;
        while (performance.now() < end);
        postMessage(reply);
    };
}"""
# From the finger's lifting to the frame that shows Python's answer.
TIME_TAPS = """() => {
    const send = ginlibWorker.postMessage.bind(ginlibWorker);
    let lifted;
    window.times = [];
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    const painted = () => setTimeout(() => times.push(performance.now() - lifted));
    ginlibWorker.postMessage = (request) => {
        if ("message" in JSON.parse(request)) {
            const answered = () => requestAnimationFrame(painted);
            ginlibWorker.addEventListener("message", answered, { once: true });
        }
        send(request);
    };
}"""


def cold_load(browser, url):
    """Milliseconds until it is live, and the paths that it asked for."""
    with browser.new_context(viewport=PHONE) as context:
        asked = set()
        context.on("request", lambda request: asked.add(urlsplit(request.url).path))
        context.add_init_script(NOTE_WHEN_LIVE)
        page = context.new_page()
        page.goto(url)
        live = page.wait_for_function("window.liveAt", polling=200, timeout=PATIENCE)
        return live.json_value(), asked


def later_loads(browser, url, runs):
    """Milliseconds until it is live, each time, for a reader whose browser has kept Python."""
    with browser.new_context(viewport=PHONE, service_workers="block") as context:
        context.add_init_script(NOTE_WHEN_LIVE)
        page, times = context.new_page(), []
        for _ in range(runs + 1):
            page.goto(url)
            live = page.wait_for_function("window.liveAt", polling=200, timeout=PATIENCE)
            times.append(live.json_value())
            page.wait_for_timeout(3000)  # the first page keeps Python's memory once it is live
        return times[1:]


def tap(page, button):
    """As a reader does, who sees a button before tapping it.

    Playwright's own click scrolls to and fro while the last tap's shield is up, and would have the
    widgets that this brings into view drawn in the tap's time.
    """
    button.scroll_into_view_if_needed()
    page.wait_for_timeout(250)
    box = button.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(300)
    page.wait_for_function("!document.querySelector('[data-waiting]')")


def tap_times(browser, url, widgets=None, worker_slowdown=1):
    """Milliseconds for each tap, and how much Chromium itself slowed the worker."""
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(url)
        wait_until_live(page)
        # The host and the copying would share the two cores with the throttle.
        page.wait_for_function("document.documentElement.dataset.offline", timeout=PATIENCE)
        [worker] = page.workers
        at_full_speed = worker.evaluate(SPIN)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        slowed = worker.evaluate(SPIN) / at_full_speed
        worker.evaluate(SLOW_THE_WORKER, worker_slowdown)
        page.evaluate(TIME_TAPS)
        taps = 0
        for widget in page.locator("[data-ginlib]").all()[:widgets]:
            cards = widget.locator("button[data-card]:enabled:visible")
            main = widget.locator("button.gin-main:enabled:visible")
            for place in range(12):  # three cards, then the main button; three times over
                buttons = cards if place % 4 < 3 and cards.count() else main
                if buttons.count():
                    tap(page, buttons.nth(place % buttons.count()))
                    taps += 1
        page.wait_for_timeout(1000)
        return page.evaluate("times"), taps, slowed


def measure(site, name, runs, widgets, bare):
    for file, text in BARE.items():
        (bare / file).write_text(text)
    with hosted({"/gin/": site, "/bare/": bare}) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"{name}, Chromium {browser.version}, median of {runs} cold loads")
        chapter = f"{host}/gin/{name}"
        _, asked = cold_load(browser, chapter)  # also warms the disk's cache, for all alike
        times = {f"{host}/bare/thread.html": [], f"{host}/bare/worker.html": [], chapter: []}
        for _ in range(runs):
            for url, found in times.items():
                found.append(cold_load(browser, url)[0])
        for url, found in times.items():
            spread = f"{min(found):.0f} to {max(found):.0f}"
            print(f"  {urlsplit(url).path:28}{statistics.median(found):6.0f} ms ({spread})")
        *only_pyodide, live = map(statistics.median, times.values())
        later = statistics.median(later_loads(browser, chapter, runs))
        taps, tapped, slowed = tap_times(browser, chapter, widgets)
        harsher, _, _ = tap_times(browser, chapter, widgets, SLOWDOWN)

    own = [site / path.removeprefix("/gin/") for path in asked if FOLDER not in path]
    size = sum(len(gzip.compress(path.read_bytes())) for path in own)
    print(f"  {len(taps)} of {tapped} taps went to Python, median {statistics.median(taps):.0f} ms")
    print(
        f"  Chromium slowed the worker {slowed:.1f}x. With the worker slowed {SLOWDOWN}x as well: "
        f"median {statistics.median(harsher):.0f} ms, "
        f"95th percentile {statistics.quantiles(harsher, n=20)[-1]:.0f} ms"
    )
    return [
        ("Live, against bare Pyodide", live / min(only_pyodide), 1.25, "x"),
        ("A later page, against the same", later / min(only_pyodide), 1, "x"),
        ("Beyond Pyodide, gzipped", size / 1000, 1000, "kB"),
        ("Tap to verdict, 95th percentile", statistics.quantiles(taps, n=20)[-1], 100, "ms"),
    ]


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--page", default="deadwood.html")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--widgets", type=int, help="tap only the first so many")
    args = parser.parse_args()
    with site_and_scratch(args.site) as (site, scratch):
        report(measure(site, args.page, args.runs, args.widgets, scratch))


if __name__ == "__main__":
    main()
