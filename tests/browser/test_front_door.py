"""The home page's doors, Continue, the menu's ticks, links to headings, and the 404 page."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.exercises.work import Work
from ginlib.course.guided_deal.played import mark_played
from ginlib.course.progress.journal import Journal
from ginlib.storage.store import MemoryStore
from tests.browser.audit import steps, widget_of

PUT = "(all) => all.forEach(([key, text]) => (localStorage[`ginlib /school/gin/ ${key}`] = text))"


def without_python(visit, **options):
    context = visit.context(**options)
    context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    return context


@pytest.mark.parametrize("edition", ["", "sr/"])
def test_the_first_screen_has_the_sentence_the_doors_and_the_cards(visit, site, edition):
    page = visit(f"{edition}index.html", context=without_python(visit), live=False)
    doors = page.locator(".doors a")
    cards = page.locator("[data-ginlib]").first.locator("button[data-card]:visible")
    assert (doors.count(), cards.count()) == (3, 10)
    for each in (page.locator("article p").first, *doors.all(), *cards.all()):
        expect(each).to_be_in_viewport(ratio=1)
    expect(page.locator(".continue")).to_be_hidden()
    led = [door.evaluate("(a) => a.href").removeprefix(site.url + edition) for door in doors.all()]
    assert led == ["index.html#four-suits", "first-deal.html", "search.html"]


def test_a_returning_learner_continues_and_sees_what_is_done(visit, site):
    journal = Journal(store := MemoryStore())
    journal.rename("<Ana>")
    *earlier, last = map(exercise_named, ids_in("index"))
    journal.record(earlier[0], "solution", Work(), where="drill")
    for exercise in earlier:
        journal.record(exercise, exercise.solution, Work())
    mark_played(store, "first")
    page = visit("licences.txt", live=False, width=1280)
    page.evaluate(PUT, [(key, store.read(key)) for key in store.keys("")])  # with no summary

    page.goto(site.url)
    resume, menu = page.locator(".continue"), page.locator("#contents")
    expect(resume).to_be_visible()
    expect(resume).to_have_text("Continue<Ana> Start here")
    expect(page.locator(".doors a").nth(1)).to_have_attribute("href", f"{site.url}play.html")
    resume.click()
    expect(page.locator(widget_of(earlier[-1]))).to_be_in_viewport()
    start = menu.locator("[data-name=index]")
    expect(start).to_have_accessible_name("Start here")
    for selector, typed in steps(last, last.solution):
        page.click(selector) if typed is None else page.fill(selector, typed)
    expect(start).to_have_accessible_name("Start here done")
    expect(resume).to_have_attribute("href", f"{site.url}melds.html")
    page.reload()
    expect(page.locator("a.today:visible")).to_have_attribute("href", f"{site.url}today.html")

    page.goto(site.url + "sr/glossary.html")  # it has no Python
    expect(start.get_by_role("img", name="urađeno")).to_be_visible()
    expect(menu.locator("details[open]")).to_have_count(1)
    expect(menu.locator("details:has([data-name=first-deal]) summary b")).to_have_text("1/2")
    page.evaluate("sessionStorage['ginlib /school/gin/ learner'] = 'another'")
    page.reload()
    expect(menu.locator(".tick")).to_have_count(0)


def test_a_long_page_shows_the_place_and_a_question_s_link_can_be_copied(visit, site):
    page = visit(
        "questions.html?from=chat", live=False, permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_role("button", name="Contents").click()
    section = page.locator("#contents").get_by_role("link", name="During play", include_hidden=True)
    section.click()
    expect(page.locator("#contents")).to_be_hidden()
    expect(section).to_have_attribute("aria-current", "location")
    assert (
        0.1
        < float(page.locator(".along").evaluate("(a) => a.style.getPropertyValue('--share')"))
        < 0.9
    )

    button = page.get_by_role("button", name="Copy link: Is it a kind of poker?")
    button.click()
    expect(page.locator(".copied")).to_have_text("Link copied.")
    link = f"{site.url}questions.html#is-it-a-kind-of-poker"
    assert page.evaluate("navigator.clipboard.readText()") == link
    page.evaluate("delete Navigator.prototype.clipboard")  # as on a host without HTTPS
    button.click()
    expect(page.locator(".copied")).to_contain_text("address bar")
    assert page.url.endswith("#is-it-a-kind-of-poker")


@pytest.mark.parametrize(("lost", "edition"), [("meld.html", ""), ("sr/a/b/", "sr/")])
def test_a_lost_reader_is_led_home_in_their_language(visit, site, lost, edition):
    visit.allow("404")
    link = visit(lost, live=False).get_by_role("link").first
    expect(link).to_have_attribute("href", f"{site.url}{edition}index.html")


def test_every_page_has_a_description_of_its_own_a_picture_and_its_other_language(site):
    descriptions = []
    for name in set(site.pages) - {"404.html"}:
        path = site.folder / name
        head = BeautifulSoup(path.read_text("utf-8").partition("</head>")[0], "html.parser")
        descriptions.append(head.select_one("meta[name=description]")["content"])
        assert re.fullmatch(r".{30,160}[.?]", descriptions[-1]), name
        assert (path.parent / head.select_one("[property='og:image']")["content"]).is_file()
        others = [(path.parent / link["href"]).resolve() for link in head.select("link[hreflang]")]
        assert others == [(site.folder / each / path.name).resolve() for each in ("", "sr")]
    assert len(set(descriptions)) == len(descriptions)
