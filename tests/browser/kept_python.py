"""Gives new readers the copy of Python's memory that a site's first page keeps.

A start from nothing costs three times as much, and is the same in every test. The copy holds
nothing of a reader's. Tests of the first start ask for `first_visit=True`.
"""

from ginlib.site.server import Handler
from tests.browser.hosting import PATIENCE, wait_until_live

ADDRESS = "/kept-python"
TAKE = """async (address) => {
    for (;; await new Promise((resolve) => setTimeout(resolve, 100))) {
        const name = (await caches.keys()).find((each) => each.startsWith("ginlib-python"));
        const [key] = name ? await (await caches.open(name)).keys() : [];
        if (!key) continue;
        await fetch(address, {method: "PUT", body: await (await caches.match(key)).blob()});
        return [name, key.url];
    }
}"""
GIVE = """async ([address, name, key]) => {
    await (await caches.open(name)).put(key, await fetch(address, {method: "POST"}));
}"""


class Keeping(Handler):
    """Holds the copy between readers: a page cannot pass so many bytes to Playwright quickly."""

    def do_PUT(self):
        self.server.memory = self.rfile.read(int(self.headers["Content-Length"]))
        self._answer(b"")

    def do_POST(self):
        self._answer(self.server.memory)

    def _answer(self, data):
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


class KeptPython:
    def __init__(self, browser, url):
        self._browser, self._url, self._place = browser, url, None

    def give_to(self, context):
        self._place = self._place or self._take()
        with context.new_page() as page:
            page.goto(self._url + "licences.txt")
            page.evaluate(GIVE, [ADDRESS, *self._place])

    def _take(self):
        with self._browser.new_context(service_workers="block") as context:
            page = context.new_page()
            page.goto(self._url + "score-my-hand.html", timeout=PATIENCE)
            wait_until_live(page)
            return page.evaluate(TAKE, ADDRESS)
