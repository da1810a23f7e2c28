"""A built site on a local host, and a Chromium that can reach nothing else."""

import contextlib
import os
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ginlib.site.server import Handler, listen
from run import CHROMIUM, find_engine

PATIENCE = 120_000  # milliseconds; starting Python on a busy machine is slow, not wrong
ALL_LIVE = "!document.querySelector('[data-ginlib]:not([data-live=true])')"
SEALED = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
# Optimising Python's WebAssembly on a spare core costs more than a short visit gains, and a test
# run has no spare core. Benchmarks leave this out.
UNOPTIMISED = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"


@contextlib.contextmanager
def hosted(books, handler=Handler):
    """Serve each folder under its sub-path, such as {"/gin/": folder}. Gives the host's address."""

    class SubPaths(handler):
        def translate_path(self, path):
            for prefix, folder in books.items():
                if urlsplit(path).path.startswith(prefix):
                    self.directory = str(folder)
                    return super().translate_path(path.removeprefix(prefix[:-1]))
            return ""

    with listen(next(iter(books.values())), 0, SubPaths) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.url.rstrip("/")
        finally:
            server.shutdown()


def launch(playwright, *flags):
    """The browser on PATH, else Playwright's own."""
    path = find_engine(CHROMIUM)
    if not (path or Path(playwright.chromium.executable_path).exists()):
        lacking(CHROMIUM)
    return playwright.chromium.launch(executable_path=path, args=[*SEALED, *flags])


def lacking(package):
    """CI must run every engine. A contributor's system may have no way to install one."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"{package} is not installed")


def wait_until_live(page):
    """Wait until Python has answered every widget. Fail at once if the page says it cannot."""
    settled = "!['starting', 'slow', 'live'].includes(document.documentElement.dataset.python)"
    page.wait_for_function(f"{ALL_LIVE} || {settled}", timeout=PATIENCE)
    assert page.evaluate(ALL_LIVE), page.locator("#python").inner_text()
