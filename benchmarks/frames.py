"""How many frames the table gets while cards move, against the idle page, on a slowed CPU.

    python -m benchmarks.frames [--site FOLDER] [--rounds 8] [--slowdown 4]

A phone-sized Chromium plays on the Play page, and the page counts its animation frames. A deal is
counted from the last frame before the cards are drawn until the last card has landed. A drag is
counted from the finger's touch until the card has landed: once along the hand, where the others
make room, and once to the discards. Each round counts the idle page too.
"""

import sys
from collections import defaultdict
from itertools import pairwise

from playwright.sync_api import sync_playwright

from benchmarks.built_site import parser_for, site_and_scratch
from ginlib import Match
from tests.browser.hosting import PATIENCE, hosted, launch, wait_until_live
from tests.browser.table_player import centre, held, press, resume
from tests.present.table.at_table import stacked

LEAST = 0.9  # of the idle page's frames
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FINGER = 350  # pixels a second

# `counted` settles to the times of the frames, from the one before the start to the one after.
COUNT = """(what) => {
    const table = document.querySelector(".gin-table");
    const times = [];
    let [start, end] = [performance.now(), Infinity];
    window.counted = new Promise((resolve) => requestAnimationFrame(function frame(time) {
        times.push(time);
        if (time < end) requestAnimationFrame(frame);
        else resolve(times.slice(Math.max(0, times.findLastIndex((each) => each <= start))));
    }));
    if (what === "idle") return void (end = start + 1000);
    if (what === "drag") table.onpointerdown = (event) => (start = event.timeStamp);
    const watcher = new MutationObserver(async () => {
        if (table.hasAttribute("data-waiting")) return;
        watcher.disconnect();
        if (what === "deal") start = times.at(-1);
        const flights = table.getAnimations({subtree: true});
        await Promise.allSettled(flights.map((each) => each.finished));
        window.travelled = flights.length;
        end = performance.now();
    });
    watcher.observe(table, {attributeFilter: ["data-waiting"]});
}"""


def rounds(page, slowdown, count):
    """By what was counted, the frames' times in each round."""
    devtools, found = page.context.new_cdp_session(page), defaultdict(list)

    def measure(label, what, act=None):
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.wait_for_timeout(1200)  # for the motion that came before
        page.evaluate(COUNT, what)
        if act:
            act()
        found[label].append(page.evaluate("counted"))
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        assert not act or page.evaluate("travelled"), f"{label}: nothing moved"

    def drag(source, target):
        (x, y), (to_x, to_y) = centre(page, source), centre(page, target)
        stroke = {"x": x, "y": y, "xDistance": to_x - x, "yDistance": to_y - y, "speed": FINGER}
        finger = stroke | {"gestureSourceType": "touch"}
        return lambda: devtools.send("Input.synthesizeScrollGesture", finger)

    for _ in range(count):
        press(page, "Menu")
        press(page, "New game")
        deal = centre(page, "[data-key=action-1]")
        measure("A deal", "deal", lambda deal=deal: page.touchscreen.tap(*deal))
        resume(page, Match.start("pagat", 1, first_dealer=1, deal=stacked().play("take")))
        measure("The idle page", "idle")
        measure("A drag in the hand", "drag", drag("[data-card=KS]", "[data-card='4H']"))
        assert held(page)[0] == "KS"
        page.wait_for_timeout(500)
        measure("A drag to discard", "drag", drag("[data-card=AD]", "[data-key=pile]"))
        assert "AD" not in held(page)[:10]
    return found


def rate(runs):
    """Frames a second."""
    return 1000 * sum(len(times) - 1 for times in runs) / sum(t[-1] - t[0] for t in runs)


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--slowdown", type=float, default=4)
    args = parser.parse_args()
    with (
        site_and_scratch(args.site) as (site, _),
        hosted({"/gin/": site}) as host,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print(f"Chromium {browser.version}, CPU slowed {args.slowdown:g}x, {args.rounds} rounds")
        page = browser.new_page(**PHONE, service_workers="block")
        page.set_default_timeout(PATIENCE)
        page.goto(f"{host}/gin/play.html")
        wait_until_live(page)
        found = rounds(page, args.slowdown, args.rounds)
    idle = rate(found["The idle page"])
    print(f"{'':20}{'frames/s':>9}{'of idle':>9}{'worst round':>13}{'longest frame':>15}")
    for label, runs in found.items():
        worst = min(rate([times]) for times in runs) / idle
        longest = max(after - before for times in runs for before, after in pairwise(times))
        print(f"{label:20}{rate(runs):9.1f}{rate(runs) / idle:9.0%}{worst:13.0%}{longest:12.0f} ms")
    holds = min(map(rate, found.values())) >= LEAST * idle
    print(f"At least {LEAST:.0%} of the idle page's frames: {'holds' if holds else 'MISSED'}")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
