"""Checks a page against WCAG 2.2 AA and a phone's screen, and answers exercises as a learner."""

import json
from pathlib import Path

import pytest

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.files import exercise_named

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
IDLE = "!document.querySelector('[data-ginlib][data-waiting], [data-ginlib] [data-after]')"
PHONE, ZOOMED, DESKTOP = (320, 640), (640, 400), (1280, 800)  # the second is the third at 200%
BY_COLOUR = ["color-contrast", "link-in-text-block"]
LOOK = "(look) => void Object.assign(document.documentElement.dataset, look)"
# A translation has the English page's markup and colours, and its own lengths of words.
WITH_AXE = ("index.html", "play.html", "glossary.html", "search.html")
NEXT_KEY = """(selector) => {
    const [here, goal] = [document.activeElement, document.querySelector(selector)];
    if (here === goal) return null;
    const hand = here.closest("[data-hand]");
    const ahead = here.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (hand?.contains(goal)) return ahead ? "ArrowRight" : "ArrowLeft";
    return ahead ? "Tab" : "Shift+Tab";
}"""
# The whole course repeats every page, and axe would take minutes over it. What is its own stays:
# the contents, the first chapter, and one of each thing that it draws, asked and solved.
SAMPLE = """() => {
    const drawn = new Set();
    const own = ".question, .worked, .screen-only";
    for (const part of document.querySelectorAll(`.whole-course :is(${own})`)) {
        const kind = [part.className, part.dataset.kind, !part.closest(".key")].join();
        if (drawn.has(kind)) part.remove();
        drawn.add(kind);
    }
    const others = `.chapter ~ .chapter section > :not(section, h2, :has(${own}))`;
    document.querySelectorAll(others).forEach((part) => part.remove());
}"""


def auditing(visit, **options):
    """A reader's browser, with the checks of audit.js in every page."""
    context = visit.context(reduced_motion="reduce", **options)
    context.add_init_script(path=Path(__file__).with_suffix(".js"))
    return context


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def faults(page, within="html"):
    """What is wrong with the page as it now is, unfolded.

    axe, the slow part, stays `within`, and is left out if that is empty.
    """
    found = []

    def check(setting, *checks):
        listed = ", ".join(f"...await audit.{each}" for each in checks)
        found.extend(f"{setting}: {each}" for each in page.evaluate(f"async () => [{listed}]"))

    if within and page.evaluate("!window.axe"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    resize(page, DESKTOP)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    check("text at 200%", "sideways()", "cutOff()")
    page.evaluate("document.documentElement.style.fontSize = ''")
    if within:
        page.evaluate(LOOK, {"theme": "dark", "deck": "four"})
        check("dark, desktop", f"violations({within!r}, {BY_COLOUR})")
        page.evaluate(LOOK, {"theme": "light", "deck": "two"})
    resize(page, ZOOMED)
    check("zoom of 200%", "sideways()", "cutOff()")
    resize(page, PHONE)
    check("light, 320 px", "sideways()", "smallTargets()", "brokenWords()", "motion()", "unnamed()")
    if within:
        check("light, 320 px", f"violations({within!r})")
        page.emulate_media(forced_colors="active")
        check("forced colours", "sameWhenPressed()")
        page.emulate_media(forced_colors="none")
    return found


def sweep(visit, site, names):
    """The faults of these pages. One reader opens them all, so Python starts from a kept copy."""
    assert names
    page, found = auditing(visit).new_page(), []
    for name in names:
        page.goto(site.url + name)
        visit.wait(page)
        found += [f"{name} speaks unasked: {words}" for words in page.evaluate("audit.heard")]
        for exercise in exercises_on(page)[:1]:
            for selector, typed in steps(exercise, wrong_answer(exercise)):
                page.click(selector) if typed is None else page.fill(selector, typed)
            page.wait_for_selector(f"{widget_of(exercise)} [role=status] .gin-wrong")
        page.evaluate(SAMPLE)
        within = "html" if "/" not in name or name.endswith(WITH_AXE) else ""
        found += [f"{name}, {fault}" for fault in faults(page, within)]
        page.evaluate("localStorage.clear()")  # or the other edition opens with this answer given
    return found


def exercises_on(page):
    ids = "[...document.querySelectorAll('[data-exercise]')].map((each) => each.dataset.exercise)"
    return [exercise_named(id) for id in page.evaluate(ids)]


def widget_of(exercise):
    return f"[data-exercise='{exercise.id}']"


def wrong_answer(exercise):
    """One that a mix-up gives, if there is one: its verdict has a link in it."""
    form, right = exercise.form, exercise.solution
    guesses = [each for slug in exercise.misconceptions() for each in exercise.misled_answers(slug)]
    guesses += [Answer(choice=right.choice, numbers=(999,) * len(form.numbers))]
    guesses += [Answer(choice=choice) for choice in form.choices]
    guesses += [Answer.tapping([card]) for card in form.cards]
    guesses += [Answer.grouping([[card]]) for card in form.cards]
    return next(each for each in guesses if form.admits(each) and not exercise.is_right(each))


def steps(exercise, answer):
    """How an answer is given: each control's selector, and what to type if it is a field."""
    widget = widget_of(exercise)

    def button(*action):
        return f"{widget} button[data-do='{json.dumps(action, separators=(',', ':'))}']", None

    for meld in answer.melds:
        yield from (button("tap", card.code) for card in meld)
        yield button("group")
    yield from (button("tap", card.code) for card in answer.cards)
    if exercise.form.answered_with_cards:
        yield button("check" if answer.cards or answer.melds else "nothing")
    if answer.choice:
        yield button("choose", answer.choice)
    for place, number in enumerate(answer.numbers, start=1):
        yield f"{widget} form > :nth-child({place}) input", str(number)
    if answer.numbers:
        yield f"{widget} [type=submit]", None


def by_keys(page, selector, typed=None):
    """Reach a control with Tab and the arrows, and use it. The focus must still show afterwards."""
    for _ in range(300):
        if not (key := page.evaluate(NEXT_KEY, selector)):
            break
        page.keyboard.press(key)
    else:
        pytest.fail(f"The keyboard cannot reach {selector}")
    if typed is None:
        page.keyboard.press("Enter")
    else:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
    page.wait_for_function(IDLE)
    assert page.evaluate("audit.focus()") == [], f"after {selector}"
