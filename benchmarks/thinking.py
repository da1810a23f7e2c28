"""How long the expert takes over a move in Chromium, and the coach over a hint and a review.

    python -m benchmarks.thinking [--site FOLDER] [--deals 8]

It plays at the table on the Play page. A time runs from the page's request to the worker's reply,
so it includes saving the game and drawing the table. The same deals against `simple`, which hardly
thinks, show how much of it is that. The expert's first move also loads its code, and is counted.
"""

import statistics
import sys

from playwright.sync_api import sync_playwright

from benchmarks.built_site import parser_for, site_and_scratch
from ginlib import Match, Rules
from tests.browser.hosting import PATIENCE, hosted, launch, wait_until_live
from tests.browser.table_player import HURRY, Player, press, resume

MOST = 300  # milliseconds, at the 95th percentile

TIME_REQUESTS = """() => {
    const send = ginlibWorker.postMessage.bind(ginlibWorker);
    window.times = {};
    ginlibWorker.postMessage = (request) => {
        const [action, start] = [JSON.parse(request).message?.do[0], performance.now()];
        const answered = () => (times[action] ??= []).push(performance.now() - start);
        ginlibWorker.addEventListener("message", answered, { once: true });
        send(request);
    };
}"""


def play(browser, url, opponent, deals):
    """Milliseconds for each request, by its action."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(HURRY)
        page = context.new_page()
        page.goto(url)
        wait_until_live(page)
        page.evaluate(TIME_REQUESTS)
        for label in ("Menu", "New game", opponent):
            press(page, label)
        press(page, "Cancel")
        resume(page, Match.start(Rules(target=10_000), seed="thinking"))

        def tap(selector):
            if opponent == "Expert" and "data-card" in selector:
                press(page, "Hint")
            page.locator(f".gin-table {selector}").click()

        for _ in range(deals):
            Player(page, tap).finish_deal()
            if opponent == "Expert":
                press(page, "Review")
                press(page, "Back to the game")
            press(page, "Next deal")
        return page.evaluate("times")


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--deals", type=int, default=8)
    args = parser.parse_args()
    with (
        site_and_scratch(args.site) as (site, _),
        hosted({"/gin/": site}) as host,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print(f"Chromium {browser.version}, {args.deals} deals")
        url = f"{host}/gin/play.html"
        simple, expert = (play(browser, url, name, args.deals) for name in ("Steady", "Expert"))
    print(f"{'Milliseconds':20}{'count':>7}{'median':>8}{'95th':>7}{'most':>7}")
    for label, times in [
        ("A move by simple", simple["computer"]),
        ("A move by expert", expert["computer"]),
        ("A hint", expert["hint"]),
        ("A step of a review", expert["review_more"]),
    ]:
        median = statistics.median(times)
        print(f"{label:20}{len(times):7}{median:8.0f}{p95(times):7.0f}{max(times):7.0f}")
    slowest = p95(expert["computer"])
    print(f"Expert against simple, 95th percentile: {slowest / p95(simple['computer']):.2f}x")
    print(f"Expert at most {MOST} ms: {'holds' if slowest <= MOST else 'MISSED'}")
    sys.exit(slowest > MOST)


if __name__ == "__main__":
    main()
