"""A small book in two languages: installed, used with no connection, and released again."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ginlib.site.server import Handler
from tests.browser.hosting import hosted

REPOSITORY = Path(__file__).resolve().parents[2]
ADDING = """# Adding

## What a card is worth

Release one. {cards}`JH`

```{code-cell} ipython3
from ginlib.widgets import Exercise
Exercise("index-ace-and-six")
```
"""
SOLVED = re.compile("gin-good")
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const next = (await registration.update()).installing ?? registration.active;
    while (!["activated", "redundant"].includes(next.state)) {
        await new Promise((changed) => (next.onstatechange = changed));
    }
    return next.state;
}"""


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    root = tmp_path_factory.mktemp("releases")
    (root / "book").mkdir()
    (root / "exercises").mkdir()
    shutil.copy(REPOSITORY / "_config.yml", root)
    (root / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters: [{file: adding}]")
    exercises = (REPOSITORY / "exercises/index.toml").read_text(encoding="utf-8")
    for release in ("one", "two"):
        (root / "exercises/index.toml").write_text(f"{exercises}# {release}\n", encoding="utf-8")
        for name in ("index", "adding"):
            (root / f"book/{name}.md").write_text(ADDING.replace("one", release))
        command = [sys.executable, "-m", "ginlib", "build", root / release, "--language", "sr"]
        environment = os.environ | {"GINLIB_CONTENT": str(root)}
        subprocess.run(command, cwd=REPOSITORY, env=environment, check=True)
    return root / "one", root / "two"


@pytest.fixture
def host(releases):
    """Two books, one under the other's path. Set `down` to a pattern, and that is not served."""

    class Host(Handler):
        books = {"/gin/copy/": releases[0], "/gin/": releases[0]}  # noqa: RUF012
        asked = []  # noqa: RUF012
        down = "^$"

        def do_GET(self):
            self.asked.append(self.path)
            if re.search(self.down, self.path):
                self.close_connection = True
            else:
                super().do_GET()

        def send_header(self, name, value):
            """Neither the browser's own cache nor a file's date may stand in for the book's."""
            if name != "Last-Modified":
                super().send_header(name, "no-store" if name == "Cache-Control" else value)

    with hosted(Host.books, Host) as Host.url:
        yield Host


@pytest.fixture
def site(host):
    """In place of the whole book, which these tests need not wait for."""
    return host


def kept(page):
    expect(page.locator("footer .kept")).to_be_visible(timeout=120_000)


def solve(page):
    page.locator("[data-exercise] input").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_class(SOLVED)


def test_after_one_visit_both_editions_work_with_no_connection(visit, host):
    page = visit(f"{host.url}/gin/", service_workers="allow")
    kept(page)
    first_page = host.asked[: host.asked.index("/gin/sw.js")]
    assert any(path.endswith(".wasm") for path in first_page)
    assert not [path for path in first_page if re.search(r"adding|/sr/|\.mo$", path)]
    assert page.locator("#python progress").get_attribute("value") == "100"
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {fault["errorId"] for fault in faults["installabilityErrors"]} <= {"in-incognito"}

    host.down = ""
    page.goto(f"{host.url}/gin/adding.html#what-a-card-is-worth")
    visit.wait(page)
    solve(page)
    page.get_by_role("link", name="Srpski").click()
    page.wait_for_url(f"{host.url}/gin/sr/adding.html#what-a-card-is-worth")
    visit.wait(page)
    expect(page.get_by_role("status")).to_have_class(SOLVED)
    expect(page.get_by_role("status")).to_contain_text("As je najjeftinija karta")
    for typed in ("zandar", "Žandara"):
        page.goto(f"{host.url}/gin/sr/search.html?q={typed}")
        expect(page.locator("#results mark").first).to_have_text("žandar")


def test_a_release_replaces_the_last_whole_or_not_at_all(visit, host, releases):
    def releases_shown(book):
        texts = []
        for name in ("", "adding.html", "sr/adding.html"):
            page.goto(f"{host.url}{book}{name}")
            texts += re.findall(r"Release (\w+)", page.locator("article").inner_text())
        return set(texts)

    visit.allow("ERR_|fetch|not of release")  # the host goes down, and then serves a mixture
    page = visit(f"{host.url}/gin/copy/", service_workers="allow")
    kept(page)
    page.goto(f"{host.url}/gin/")
    kept(page)
    solve(page)
    old_script = page.evaluate("document.documentElement.dataset.assets + 'runner.js'")

    # Half-way through an upload, one page is still the old one.
    host.books.clear()
    host.books |= {"/gin/sr/": releases[0] / "sr", "/gin/copy/": releases[0], "/gin/": releases[1]}
    assert page.evaluate(UPDATE) == "redundant"
    assert releases_shown("/gin/") == {"one"}

    page.goto(f"{host.url}/gin/")
    kept(page)  # under a driver, a request during the handover stalls it: see docs/offline.md
    host.books["/gin/sr/"] = releases[1] / "sr"
    host.asked.clear()
    for _ in range(3):  # an attempt that began before the upload ended fails once more
        page.evaluate(UPDATE)
    assert not [path for path in host.asked if "_pyodide" in path]
    host.down = ""
    assert page.evaluate("async (url) => (await fetch(url)).ok", old_script)
    assert releases_shown("/gin/") == {"two"}
    visit.wait(page)
    expect(page.get_by_role("status")).to_have_class(SOLVED)
    assert releases_shown("/gin/copy/") == {"one"}
    visit.wait(page)
    expect(page.get_by_role("status")).not_to_have_class(SOLVED)
