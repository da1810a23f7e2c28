"""A chapter's toolbar, in a small course of somebody's own."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ginlib.site.assets import THEME
from tests.browser.audit import auditing, faults
from tests.browser.hosting import hosted
from tests.site.small_course import REPOSITORY, edit, ginlib, write, write_course

pytestmark = pytest.mark.slow

SETTINGS = """languages: [sr]
logo: logo.png
repository: {url: "https://github.com/ana/gin", branch: draft, path_to_book: course}
"""
INDEX = """# Start

```{code-cell} ipython3
from ginlib.widgets import HandBuilder
HandBuilder("7C 8C 9C")
```
"""
TRANSLATION = 'msgid "Quiz"\nmsgstr "Kviz"\n'
TOOLS = "Notebook, code and printing"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("course"))
    edit(root / "_config.yml", "languages: []", SETTINGS)
    edit(root / "_toc.yml", "quiz", "more/quiz")
    write(root / "book/more/quiz.md", (root / "book/quiz.md").read_text(encoding="utf-8"))
    write(root / "book/index.md", INDEX)
    write(root / "translations/sr/book/more/quiz.po", TRANSLATION)
    shutil.copyfile(THEME / "assets/icon-192.png", root / "logo.png")
    with ginlib(root, "build", "out") as process:
        said = process.communicate()[0]
    assert process.returncode == 0, said
    with hosted({"/gin/": root / "out"}) as host:
        yield SimpleNamespace(url=f"{host}/gin/")


def test_the_code_is_shown_by_keyboard_with_no_script_and_an_answer_only_when_asked(visit):
    page = visit(live=False, java_script_enabled=False)

    def show_code():
        page.get_by_role("button", name=TOOLS).focus()
        for key in ("Enter", "Tab", "Tab", "Tab", "Space", "Escape"):
            page.keyboard.press(key)
        return page.locator("article").inner_text()

    assert "HandBuilder" not in page.locator("article").inner_text()
    assert 'HandBuilder("7C 8C 9C")' in show_code()
    page.locator("a[rel=next]").click()
    shown = show_code()
    assert "may give its answer away" in shown and "quiz-king" not in shown
    page.get_by_text("may give its answer away").click()
    assert 'Exercise("quiz-king")' in page.locator("article").inner_text()


def test_on_a_phone_it_takes_no_height_and_is_accessible_when_open(visit, site):
    page = auditing(visit).new_page()
    page.goto(site.url)
    visit.wait(page)
    card = page.locator("button[data-card]").first
    button = page.get_by_role("button", name=TOOLS)
    button.click()
    page.get_by_label("Show the code").check()
    assert faults(page) == []
    page.get_by_label("Show the code").uncheck()
    top = card.bounding_box()["y"]
    button.evaluate("(button) => button.remove()")
    assert card.bounding_box()["y"] == top


def test_the_downloads_run_for_a_pupil_who_has_only_ginlib(visit, tmp_path):
    page = visit("sr/more/quiz.html", live=False, width=1280)
    for link in page.locator("#toolbar a[download]").all():
        with page.expect_download() as started:
            link.click()
        started.value.save_as(tmp_path / started.value.suggested_filename)
    with zipfile.ZipFile(tmp_path / "ginlib-course.zip") as needed:
        needed.extractall(tmp_path)
    cells = json.loads((tmp_path / "02-more-quiz.ipynb").read_bytes())["cells"]
    assert any("# Kviz" in "".join(cell["source"]) for cell in cells)
    *code, last = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    *imports, widget = last.splitlines()
    program = "\n".join([*code, *imports, f"print({widget}.prerender())"])
    variables = {name: value for name, value in os.environ.items() if name != "GINLIB_CONTENT"}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program],
        cwd=tmp_path,
        env=variables | {"PYTHONPATH": str(REPOSITORY)},
        capture_output=True,
        encoding="utf-8",
    )
    assert "kralj karo" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("more/quiz.html", "book/more/quiz.md"),
        ("sr/more/quiz.html", "translations/sr/book/more/quiz.po"),
        ("sr/index.html", "book/index.md"),  # its translation is ginlib's, not the course's
    ],
)
def test_an_edit_is_suggested_where_the_words_are_and_the_logo_shows(visit, name, file):
    page = visit(name, live=False, width=1280)
    link = page.get_by_role("link", name=re.compile("Suggest an edit|Predloži izmenu"))
    expect(link).to_have_attribute("href", f"https://github.com/ana/gin/edit/draft/course/{file}")
    expect(page.locator(".brand .logo")).to_have_js_property("naturalWidth", 192)
    assert page.locator("#toolbar a[href*='lite/']").count() == 0


def test_the_course_prints_as_contents_a_sheet_for_each_chapter_and_the_key(visit):
    page = visit("whole-course.html", live=False)
    page.get_by_role("link", name="Exercise 2.1").click()
    expect(page.locator(":target")).to_contain_text("Answer: 10")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 4
