"""The site in Firefox, and in WebKit, the engine of Safari and of the browsers on an iPhone."""

import pytest

from tests.browser.audit import exercises_on, steps, widget_of, wrong_answer
from tests.browser.hosting import wait_until_live
from tests.browser.other_browsers import firefox, webkit
from tests.browser.table_player import HURRY, IDLE, Player

SHOWS = "(selector) => !!document.querySelector(selector)"
FITS = """() => {
    const {scrollWidth, clientWidth} = document.documentElement;
    const felt = document.querySelector(".gin-felt");
    return scrollWidth <= clientWidth && !(felt?.scrollHeight > felt?.clientHeight + 2);
}"""


@pytest.mark.parametrize("start", [firefox, webkit])
def test_exercises_are_answered_and_kept_and_a_deal_is_played(start, site, tmp_path):
    with start(tmp_path) as page:

        def go(name):
            page.goto(site.url + name)
            wait_until_live(page)
            assert page.evaluate(FITS)

        def give(exercise, answer, verdict):
            for selector, typed in steps(exercise, answer):
                page.click(selector) if typed is None else page.fill(selector, typed)
                page.wait_for_function("!document.querySelector('[data-waiting]')")
            page.wait_for_function(SHOWS, f"{widget_of(exercise)} [role=status] {verdict}")

        go("deadwood.html")
        heights = "[...document.querySelectorAll('.gin')].map((each) => each.offsetHeight)"
        assert min(page.evaluate(heights)) > 200, "a widget off the screen has collapsed"
        exercises = exercises_on(page)
        typed = next(each for each in exercises if each.form.numbers)
        tapped = next(each for each in exercises if each.form.answered_with_cards)
        give(typed, wrong_answer(typed), ".gin-wrong")
        give(typed, typed.solution, ".gin-right")
        give(tapped, tapped.solution, ".gin-right")

        go("play.html")
        page.evaluate(f"() => {{ {HURRY} }}")
        page.wait_for_function(SHOWS, ".gin-table [data-hand]")
        page.wait_for_function(IDLE)
        assert page.evaluate(FITS)
        Player(page, lambda selector: page.click(f".gin-table {selector}")).finish_deal()
        assert page.evaluate(FITS)

        go("deadwood.html")  # this time Python starts from its kept memory
        assert page.evaluate(SHOWS, f"{widget_of(tapped)} .gin-right")
