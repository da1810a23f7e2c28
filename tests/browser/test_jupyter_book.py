"""Jupyter Book's own command, in the checkout and with the first release's settings."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import hosted
from tests.site.small_course import REPOSITORY, edit, jupyter_book, write, write_course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("course"), released=True)
    for stranger in (
        ".venv/lib/README.md",
        "node_modules/a/index.md",
        "README.md",
        "book/draft.md",
    ):
        write(root / stranger, "[Lost](nowhere.md)\n")
    said, status = jupyter_book(root)
    assert status == 0, said
    return root


@pytest.fixture(scope="module")
def site(course):
    with hosted({"/gin/": course / "_build/html"}) as host:
        yield SimpleNamespace(url=f"{host}/gin/")


def test_an_exercise_is_answered_in_the_book(visit):
    page = visit("", service_workers="allow")
    page.get_by_role("link", name="Values").click()
    visit.wait(page)
    assert page.url.endswith("/gin/quiz.html#values")
    page.locator("[data-ginlib] input").fill("10")
    page.keyboard.press("Enter")
    expect(page.locator("[data-ginlib]")).to_contain_text("Right")
    assert page.locator("a.language, script[src$='offline.js']").count() == 0


def test_a_second_run_follows_an_exercise_and_a_title(course):
    html = course / "_build/html"
    edit(course / "exercises/quiz.toml", "KD", "QC")
    edit(course / "book/index.md", "# Start", "# Begin")
    said, status = jupyter_book(course)
    assert status == 0, said
    page = (html / "quiz.html").read_text(encoding="utf-8")
    assert ("queen of clubs" in page, "king of diamonds" in page) == (True, False)
    assert ">Begin</a>" in page
    (assets,) = html.glob("_assets/*")
    assert f"_assets/{assets.name}/" in page
    assert not (html / "draft.html").exists()


def test_both_commands_give_the_same_addresses(site_folder, tmp_path):
    def addresses(folder):
        return {
            page.name: re.findall(r'<section id="(.*?)"', page.read_text(encoding="utf-8"))
            for page in folder.glob("*.html")
        }

    said, status = jupyter_book(REPOSITORY, "--path-output", tmp_path)
    assert status == 0, said
    assert addresses(tmp_path / "_build/html") == addresses(site_folder)
