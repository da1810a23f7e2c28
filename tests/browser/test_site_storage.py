"""The browser's store, through a page that holds two tallies."""

import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from ginlib.present.core.presenter import Host
from ginlib.text.markup import to_html
from tests.browser import tally
from tests.browser.hosting import hosted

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
    page = re.sub("(?s)<article>.*</article>", lambda _: widget * 2, page)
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
