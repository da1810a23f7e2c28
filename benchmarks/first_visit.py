"""A first visit on a slow phone: when the cards show, the first verdict, and when Python answers.

    python -m benchmarks.first_visit [--site FOLDER] [--runs 1] [--plain]

The reader taps the home page's three sevens as soon as they show.

Chromium's own network throttle does not hold its workers back, so the host is the slow part: all
responses share 1.6 Mbit/s, and each waits 150 ms. It gzips text and WebAssembly, unless --plain.
The page's thread is slowed four times. Chromium does not slow workers, where Python starts, so
bare Pyodide, as its makers ship it, is started in a worker too.
"""

import gzip
import re
import statistics
import threading
import time
from functools import cache
from operator import sub
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.built_site import parser_for, report, site_and_scratch
from benchmarks.page import BARE, NOTE_WHEN_LIVE, PHONE, SLOWDOWN
from ginlib.site import runtime
from ginlib.site.server import Handler
from tests.browser.hosting import hosted, launch

BYTES_A_SECOND = 1_600_000 / 8
LATENCY = 0.15
PACKET = 4096

# The frame after the first widget's cards have all been laid out, with their styles.
NOTE_WHEN_SHOWN = """(function look() {
    const widget = document.querySelector("[data-ginlib]");
    const whole = widget?.closest(".output").nextElementSibling;
    const styled = document.styleSheets.length;
    requestAnimationFrame(whole && styled ? () => (window.shownAt = performance.now()) : look);
})()"""
NOTE_VERDICT = """(function look() {
    const status = document.querySelector("[data-ginlib] [role=status]");
    const judged = status?.textContent.includes("a set");
    requestAnimationFrame(judged ? () => (window.verdictAt = performance.now()) : look);
})()"""
SEVENS = """["7C", "7D", "7S"].map((code) => {
    const card = document.querySelector(`[data-ginlib] button[data-card="${code}"]`);
    const { x, y, width, height } = card.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})"""
NOTE_PROGRESS = """window.steps = new Set();
setInterval(() => steps.add(document.querySelector("#python progress")?.value ?? 0), 250)"""


@cache
def body(path, plain):
    data = path.read_bytes()
    packed = not plain and path.suffix not in (".zip", ".png", ".mo")
    return (gzip.compress(data, 6) if packed else data), packed


class SlowHost(Handler):
    plain = False
    sent = 0
    free_at = 0.0
    turn = threading.Lock()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return self.send_error(404)
        data, packed = body(path, self.plain)
        time.sleep(LATENCY)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        if packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(data), PACKET):
            self.send_slowly(data[start : start + PACKET])
        return None

    def send_slowly(self, packet):
        with SlowHost.turn:
            # A little credit, so that a thread that wakes late does not slow the line further.
            start = max(SlowHost.free_at, time.monotonic() - 0.05)
            SlowHost.free_at = arrives = start + len(packet) / BYTES_A_SECOND
            SlowHost.sent += len(packet)
        time.sleep(max(arrives - time.monotonic(), 0))
        self.wfile.write(packet)


def visit(browser, url):
    """Seconds until shown, judged and live; megabytes sent; and the bar's different readings."""
    ours = "/gin/" in url
    with browser.new_context(viewport=PHONE, service_workers="block") as context:
        for script in (NOTE_WHEN_LIVE, NOTE_WHEN_SHOWN, NOTE_VERDICT, NOTE_PROGRESS):
            context.add_init_script(script)
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        SlowHost.sent = 0
        page.goto(url, wait_until="commit")
        if ours:
            page.wait_for_function("window.shownAt")
            for place in page.evaluate(SEVENS):
                page.mouse.click(*place)
        page.wait_for_function("window.liveAt", polling=500, timeout=300_000)
        times = page.evaluate("[shownAt, verdictAt, liveAt]" if ours else "[0, 0, liveAt]")
        return *(each / 1000 for each in times), SlowHost.sent / 1e6, page.evaluate("steps.size")


def measure(site, runs, bare):
    for file, data in (runtime.untrimmed() | {n: t.encode() for n, t in BARE.items()}).items():
        (bare / file).write_bytes(data.replace(b"/gin/", b"/bare/") if file in BARE else data)
    for path in (*site.rglob("*"), *bare.iterdir()):
        if path.is_file():
            body(path, SlowHost.plain)  # packed now, and not while the clock runs
    books = {f"/bare/{runtime.FOLDER}/": bare, "/bare/": bare, "/gin/": site}
    with hosted(books, SlowHost) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"Chromium {browser.version}, median of {runs}")
        urls = (f"{host}/gin/index.html", f"{host}/bare/worker.html")
        rounds = [[visit(browser, url) for url in urls] for _ in range(runs)]
    return [
        list(map(statistics.median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)
    ]


def most_for_early_replies(site):
    """Gzipped bytes, in any page."""
    pages = [path.read_text("utf-8") for path in site.rglob("*.html")]
    without = (re.sub(r'id="early-replies">.*?</script>', "", page) for page in pages)
    sizes = ([len(gzip.compress(page.encode(), 6)) for page in each] for each in (pages, without))
    return max(map(sub, *sizes))


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--plain", action="store_true", help="a host that compresses nothing")
    args = parser.parse_args()
    SlowHost.plain = args.plain
    with site_and_scratch(args.site) as (site, scratch):
        (shown, verdict, live, size, steps), bare = measure(site, args.runs, scratch)
        replies = most_for_early_replies(site)
    print(f"{'The first page':16}{size:6.2f} MB, live in {live:5.1f} s, {steps:.0f} bar readings")
    print(f"{'Bare Pyodide':16}{bare[3]:6.2f} MB, live in {bare[2]:5.1f} s")
    report(
        [
            ("Text and cards", shown, 3, "s"),
            ("The first verdict", verdict, 3, "s"),
            ("The same, against bare Pyodide", verdict / bare[2], 0.1, "x"),
            ("Before Python answers", size, 5, "MB"),
            ("A page's early replies, gzipped", replies / 1000, 60, "kB"),
        ]
    )


if __name__ == "__main__":
    main()
