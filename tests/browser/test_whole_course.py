"""The page that holds the whole course, as the site has it."""

import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup


@pytest.mark.parametrize("edition", ["", "sr/"])
def test_it_has_every_exercise_and_its_key_and_each_link_leads_somewhere(site, edition):
    folder = site.folder / edition
    html = (folder / "whole-course.html").read_text(encoding="utf-8")
    ids = Counter(re.findall(r' id="(.*?)"', html))
    assert [id for id, uses in ids.items() if uses > 1] == []
    for file, anchor in re.findall(r' (?:href|src)="([\w./-]*)(?:#(.*?))?"', html):
        assert (folder / file).is_file() if file else not anchor or anchor in ids, (file, anchor)

    pages = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.html"))
    exercises = len(re.findall('data-ginlib="(?:exercise|code-task)"', pages))
    assert html.count('class="question"') == 2 * exercises > 0
    assert "data-pyodide=" not in html
    assert "whole-course" not in (folder / "search.json").read_text(encoding="utf-8")
    contents = BeautifulSoup(html[: html.index('class="chapter"')], "html.parser")
    assert contents.select(".chapters [href='#melds:'], .chapters [href='drills.html']")[1]


def test_it_fits_a_phone_and_paper_shows_no_control(visit):
    page = visit("teachers.html", live=False, width=320, color_scheme="dark")
    page.get_by_role("button", name="Contents").click()
    page.locator("#contents").get_by_role("link", name="The whole course, to print").click()
    page.wait_for_url("**/whole-course.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.workers == []
    page.emulate_media(media="print")
    assert page.locator(":is(button, input, select, textarea, summary):visible").count() == 0
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
