"""Fixtures for tests in a real Chromium, against the built site.

    def test_a_card_can_be_picked(visit):
        page = visit("index.html")  # a new reader, on a phone; every widget is live
        page.locator("button[data-card]").first.click()

A request to another host, a missing file or an error in the console fails the test. So does an
import that the build did not foresee.
Set GINLIB_TEST_SITE to the folder of a built site to test that one and skip the build.
"""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from ginlib.site.runtime import STDLIB
from tests.browser.hosting import PATIENCE, UNOPTIMISED, hosted, launch, wait_until_live
from tests.browser.kept_python import Keeping, KeptPython

REPOSITORY = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Site:
    folder: Path
    url: str
    other_url: str
    """The same files as another book on the same host."""
    kept_python: KeptPython

    @property
    def pages(self):
        return sorted(p.relative_to(self.folder).as_posix() for p in self.folder.rglob("*.html"))


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if given := os.environ.get("GINLIB_TEST_SITE"):
        return REPOSITORY / given
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder, report = shared / "site", shared / "site-report"
    try:
        folder.mkdir()  # whichever worker gets here first builds
    except FileExistsError:
        deadline = time.monotonic() + 600
        while not report.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        command = [sys.executable, "-m", "ginlib", "build", folder]
        done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
        report.write_text(done.stderr)
    assert (folder / "index.html").exists(), report.read_text()
    return folder


@pytest.fixture(scope="session")
def site(site_folder, browser):
    with hosted({"/school/gin/": site_folder, "/school/gin-2/": site_folder}, Keeping) as host:
        url = f"{host}/school/gin/"
        yield Site(site_folder, url, f"{host}/school/gin-2/", KeptPython(browser, url))


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = launch(playwright, UNOPTIMISED)
        yield chromium
        chromium.close()


class Visitor:
    """Opens pages, and notes whatever goes wrong in them."""

    def __init__(self, browser, url, kept_python=None):
        self.browser, self.url, self.kept_python = browser, url, kept_python
        self.contexts, self.problems, self.allowed = [], [], []

    def __call__(self, path="index.html", *, live=True, context=None, **options):
        """Open a page as a new reader, or with `context=page.context` in another of their tabs."""
        page = (context or self.context(**options)).new_page()
        page.goto(urljoin(self.url, path))
        if live:
            self.wait(page)
        return page

    def context(self, *, width=360, height=640, first_visit=False, **options):
        """A new reader's browser, with Playwright's options such as color_scheme="dark"."""
        options.setdefault("service_workers", "block")  # or each reader would copy the whole site
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE / 2)
        if self.kept_python and not first_visit and options.get("java_script_enabled", True):
            self.kept_python.give_to(context)
        context.on("request", self._check_request)
        context.on("response", self._check_response)
        context.on("console", self._check_console)
        context.on("weberror", lambda error: self.problems.append(f"Uncaught: {error.error}"))
        self.contexts.append(context)
        return context

    def wait(self, page):
        """Wait for every widget to be live: after a reload, or a link."""
        wait_until_live(page)

    def allow(self, pattern):
        """Problems that match this expression are what the test is about."""
        self.allowed.append(pattern)

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self.problems.append(f"Request to another host: {request.url}")

    def _check_response(self, response):
        if response.status >= 400:
            self.problems.append(f"{response.status}: {response.url}")

    def _check_console(self, message):
        if message.type == "error":
            self.problems.append(f"Console: {message.text} ({message.location['url']})")
        elif message.text.startswith(f"Fetching {STDLIB}"):
            self.problems.append(f"{message.text}: name it in _UNSEEN, in site/parts.py")


@pytest.fixture
def visit(browser, site):
    # A file may put a small site of its own in the book's place.
    visitor = Visitor(browser, site.url, getattr(site, "kept_python", None))
    yield visitor
    problems = [p for p in visitor.problems if not any(re.search(a, p) for a in visitor.allowed)]
    for context in visitor.contexts:
        context.close()
    assert not problems, "\n".join(problems)
