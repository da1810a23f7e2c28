"""With no mouse and no screen: the focus always shows, and what happens is said aloud.

A whole deal by keyboard is in test_table.py, and the code editor's keys in test_python_track.py.
"""

import re

from ginlib import Match
from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from tests.browser.audit import (
    IDLE,
    auditing,
    by_keys,
    faults,
    resize,
    steps,
    widget_of,
    wrong_answer,
)
from tests.browser.table_player import HURRY, Player, resume

STATUS = "(widget) => audit.said(document.querySelector(`${widget} [role=status]`))"
# Focuses a control of this widget that has not been tried, as Tab would. All cards count as one.
NEXT_CONTROL = """(widget) => {
    window.tried ??= new Set();
    widget.querySelectorAll("details").forEach((each) => (each.open = true));
    const kind = ({dataset, name, textContent}) =>
        widget.dataset.ginlib + (dataset.do ? JSON.parse(dataset.do)[0] : name || textContent);
    const usable = "button:enabled:not([data-edit]), select[data-do]:enabled";
    const control = [...widget.querySelectorAll(usable)].find(
        (each) => each.checkVisibility({visibilityProperty: true}) && !tried.has(kind(each)));
    if (!control) return null;
    tried.add(kind(control));
    control.focus();
    return [control.localName === "select" ? "ArrowDown" : "Enter", kind(control)];
}"""
MOST_PRESSES = 25
# Small phones, upright and on their side, and what a browser's bars leave of an iPhone SE.
SMALL_SCREENS = [(320, 568), (568, 320), (375, 548), (667, 331)]
FITS = """() => {
    const felt = document.querySelector(".gin-table .gin-felt");
    const parts = [felt, ...felt.querySelectorAll(".gin-felt-play > :not(.gin-status)")];
    const spilling = parts.filter((each) => each.scrollHeight > each.clientHeight + 2);
    const tall = felt.offsetHeight > innerHeight ? ["taller than the screen"] : [];
    const names = spilling.map((each) => each.className);
    return [...tall, ...names, ...audit.smallTargets(), ...audit.sideways()];
}"""


def heard(page):
    return page.evaluate("audit.heard.splice(0)")


def test_each_kind_of_exercise_is_answered_by_keyboard_and_every_verdict_is_spoken(visit):
    page, kinds = auditing(visit).new_page(), set()

    def give(exercise, answer, mark):
        for selector, typed in steps(exercise, answer):
            heard(page)
            by_keys(page, selector, typed)
        assert page.locator(f"{widget_of(exercise)} [role=status] {mark}").count(), exercise.id
        assert heard(page) == [page.evaluate(STATUS, widget_of(exercise))], exercise.id
        return selector

    for chapter in chapters():
        exercises = [exercise_named(id) for id in ids_in(chapter)]
        new = {each.kind: each for each in exercises[::-1] if each.kind not in kinds}
        if not new:
            continue
        kinds |= set(new)
        page.goto(f"{visit.url}{chapter}.html")
        visit.wait(page)
        for exercise in sorted(new.values(), key=exercises.index):
            if not exercise.form.answered_with_cards:
                check = give(exercise, wrong_answer(exercise), ".gin-wrong")
                page.wait_for_timeout(500)  # any sooner, and it is one double press
                by_keys(page, check)
                assert len(heard(page)) == 1, "the same verdict is spoken again"
            give(exercise, exercise.solution, ".gin-right")

    page.reload()
    visit.wait(page)
    assert page.locator(".gin-right").count()
    assert heard(page) == [], "saved work is put back in silence"


def test_no_control_of_any_other_widget_loses_the_focus(visit, site):
    page, tried, found = auditing(visit).new_page(), {"exercise", "table"}, []
    page.add_init_script(f"{HURRY}; window.print = () => {{}};")
    # As on an iPhone. A window cannot be resized until some time after it has left full screen.
    page.add_init_script("delete Element.prototype.requestFullscreen")
    for name in [name for name in site.pages if "/" not in name]:
        html = (site.folder / name).read_text(encoding="utf-8")
        if not (kinds := sorted(set(re.findall(r'data-ginlib="([\w-]+)"', html)) - tried)):
            continue
        tried |= set(kinds)
        page.goto(site.url + name)
        visit.wait(page)
        page.keyboard.press("Tab")
        for kind in kinds:
            widget = page.locator(f"[data-ginlib={kind}]").first
            for _ in range(MOST_PRESSES):
                if not (control := widget.evaluate(NEXT_CONTROL)):
                    break
                page.keyboard.press(control[0])
                page.wait_for_function(IDLE)
                found += [f"{control[1]}: {fault}" for fault in page.evaluate("audit.focus()")]
                if page.locator("dialog.gin-full-screen").count():
                    page.keyboard.press("Enter")  # or it would cover the rest of the page
        used = ", ".join(f"[data-ginlib={kind}]" for kind in kinds)
        found += [f"{name}, {fault}" for fault in faults(page, used)]
    assert {"hand-builder", "score-keeper", "gradebook"} < tried
    assert not found, "\n".join(found)


def misfits(page):
    found = []
    for size in SMALL_SCREENS:
        resize(page, size)
        found += [f"{size}: {fault}" for fault in page.evaluate(FITS)]
    return found


def test_the_table_speaks_each_move_and_the_result_and_fits_the_smallest_phones(visit):
    context = auditing(visit)
    context.add_init_script(HURRY)
    page = visit("play.html", context=context)
    resume(page, Match.start("pagat", seed=8))
    turns, spoken = [], []

    def use(selector):
        page.click(f".gin-table {selector}")
        page.wait_for_function(IDLE)
        spoken.extend(heard(page))
        assert spoken[-1] == page.evaluate(STATUS, ".gin-table")
        if page.locator(".gin-table [data-key=action-1]").inner_text() == "Draw":
            turns.append(spoken[-1])

    player = Player(page, use)
    while len(turns) < 2:
        player.move()
    assert faults(page, ".gin-table") + misfits(page) == []
    player.finish_deal()
    for words in turns:
        assert re.search(r"Beginner (passes|(draws|takes).* discards) \w+ of \w+", words), words
    assert re.search(r"\d+ points?", spoken[-1])
    assert faults(page, ".gin-table") + misfits(page) == []
