"""The browser's store, through a page that holds two tallies."""

import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from ginlib.course.progress.journal import Journal
from ginlib.present.core.presenter import Host
from ginlib.storage.store import MemoryStore
from ginlib.text.markup import to_html
from tests.browser import tally
from tests.browser.hosting import hosted
from tests.course.progress.simulated import released_logs

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); }
})"""
FILL_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


@pytest.fixture(scope="module")
def host(site_folder, tmp_path_factory):
    """Two books, one under the other's path."""
    folder = shutil.copytree(site_folder, tmp_path_factory.mktemp("tally") / "site")
    with zipfile.ZipFile(next(folder.glob("_assets/*/ginlib.zip")), "a") as library:
        library.write(tally.__file__, "ginlib/present/tally/presenter.py")
    widget = to_html(tally.Tally(Host()).view().having(data_props="{}"))
    page = (folder / "index.html").read_text(encoding="utf-8")
    page = re.sub("(?s)(?<=<article>).*(?=</article>)", lambda _: widget * 2, page)
    (folder / "index.html").write_text(page, encoding="utf-8")
    with hosted({"/gin/copy/": folder, "/gin/": folder}) as address:
        yield address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def shows(page, text):
    expect(page.get_by_role("status")).to_have_text([text, text])


def test_tabs_share_their_work_and_books_do_not(visit, host):
    first = visit(f"{host}/gin/")
    press(first, "add")
    shows(first, "I")
    second = visit(f"{host}/gin/index.html", context=first.context)
    press(second, "add")
    shows(first, "II")

    other_book = visit(f"{host}/gin/copy/", context=first.context)
    shows(other_book, "none")
    press(other_book, "add")
    shows(other_book, "I")

    press(first, "add")
    shows(first, "III")
    first.reload()
    visit.wait(first)
    shows(first, "III")
    press(first, "reset")
    shows(second, "none")
    assert first.evaluate("Object.values(localStorage)") == ["I"]

    # A page that comes back from the back/forward cache has missed the storage events.
    other_book.evaluate("""() => {
        localStorage.setItem(localStorage.key(0), "IIII");
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }""")
    shows(other_book, "IIII")


def test_with_storage_blocked_the_page_works_and_says_so(visit, host):
    context = visit.context()
    context.add_init_script(BLOCK_STORAGE)
    page = visit(f"{host}/gin/", context=context)
    expect(page.locator(".trouble")).to_contain_text(["does not let"] * 2)
    press(page, "add")
    press(page, "add")
    shows(page, "II")


def test_work_that_did_not_fit_is_reported_and_kept_once_there_is_room(visit, host):
    page = visit(f"{host}/gin/")
    page.evaluate(FILL_STORAGE)
    press(page, "add")
    shows(page, "I")
    expect(page.locator(".trouble")).to_contain_text(["is full"] * 2)
    page.evaluate("localStorage.clear()")
    press(page, "add")
    expect(page.locator(".trouble")).to_have_text(["", ""])
    assert page.evaluate("Object.values(localStorage)") == ["II"]


def test_a_fault_in_one_action_is_admitted_and_the_next_one_works(visit, host):
    visit.allow("a planted fault")
    page = visit(f"{host}/gin/")
    press(page, "crash")
    expect(page.locator("#python")).to_contain_text("went wrong", use_inner_text=True)
    press(page, "add")
    shows(page, "I")


def test_a_tab_stays_with_its_learner_through_reloads_and_links(visit, host):
    def add_learner(page, name):
        press(page, "Switch or reset")
        page.get_by_label("Another learner's name").fill(name)
        press(page, "Add learner")
        expect(page.get_by_text(f"Progress of {name}")).to_be_visible()

    ana = visit(f"{host}/gin/progress.html")
    add_learner(ana, "Ana")
    ben = visit(f"{host}/gin/progress.html", context=ana.context)
    ben.set_viewport_size({"width": 320, "height": 640})
    add_learner(ben, "W" * 60)
    assert ben.evaluate("document.documentElement.scrollWidth") <= 320
    ana.set_viewport_size({"width": 320, "height": 640})
    ana.goto(f"{host}/gin/drills.html")
    expect(ana.locator(".gin-whose")).to_contain_text("Learner: Ana", timeout=60_000)
    assert ana.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_storage_that_the_first_release_filled_is_packed_at_the_next_tap(visit, host):
    page = visit(f"{host}/gin/progress.html")
    page.evaluate(
        "logs => Object.entries(logs).forEach(([k, v]) => localStorage[`ginlib /gin/ ${k}`] = v)",
        released_logs(1000, questions=20),
    )
    page.evaluate(FILL_STORAGE)
    page.reload()
    visit.wait(page)
    press(page, "Switch or reset")
    page.get_by_label("Your name").fill("Ana")
    press(page, "Save name")
    expect(page.get_by_text("Progress of Ana")).to_be_visible()
    expect(page.locator(".gin-trouble")).to_have_count(0)
    store = MemoryStore()
    for key, text in page.evaluate("Object.entries(localStorage)"):
        if key.startswith("ginlib /gin/ "):
            store.write(key.removeprefix("ginlib /gin/ "), text)
    learner = Journal(store).read().current
    assert (learner.name, len(learner.events), store.keys("progress.")) == ("Ana", 1000, [])
