"""Exercises, drills and progress on the built site. The presenters' tests have the detail."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from ginlib.course.drills import final_test
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.present.core.presenter import Host, open_presenter
from ginlib.storage.store import MemoryStore
from tests.browser.real_lab import PATIENCE, Notebook, running_lab

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DEAL_EVERYTHING = """
import json
from ginlib.course.drills import generate, plan
from ginlib.course.exercises.skills import skills
dealt = json.dumps([
    [(exercise := generate(7, skill.slug, 1 + place % 3, place=place)).values(),
     exercise.solution.values(), [str(hint) for hint in exercise.hints]]
    for skill in skills() for place in range(len(plan(skill.slug)))
])
"""
IN_PYODIDE = """async ([folder, library, script]) => {
  const { loadPyodide } = await import(`${folder}pyodide.js`);
  const { default: createPyodideModule } = await import(`${folder}pyodide.asm.js`);
  const python = await loadPyodide({ indexURL: folder, createPyodideModule });
  for (const part of [library, library.replace(/ginlib.zip$/, "puzzles.zip")])
    python.unpackArchive(await (await fetch(part)).arrayBuffer(), "zip");
  return python.runPython(`${script}\\ndealt`);
}"""


def enter(control):
    """Two Enters in a moment count once, unless the focus is moved between them."""
    control.blur()
    control.press("Enter")


def tap_twice(control):
    """Two real taps on one spot, 200 ms apart."""
    control.scroll_into_view_if_needed()
    control.click(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    control.page.mouse.click(*spot)
    control.page.wait_for_timeout(200)
    control.page.mouse.click(*spot)
    expect(control.page.locator(".gin-shield")).to_have_count(0)


def give(widget, exercise, answer):
    """With keys, as a pupil with no mouse would."""

    def press(*action):
        done = json.dumps(action, separators=(",", ":"))
        enter(widget.locator(f"button[data-do='{done}']"))

    for meld in answer.melds:
        for card in meld:
            press("tap", card.code)
        press("group")
    for card in answer.cards:
        press("tap", card.code)
    if answer.choice:
        press("choose", answer.choice)
    if exercise.form.answered_with_cards:
        press("check" if answer.cards or answer.melds else "nothing")
    for place, number in enumerate(answer.numbers):
        widget.locator("input").nth(place).fill(f" {number} points")
    if answer.numbers:
        widget.locator("input").last.press("Enter")


def ace_high_exercise():
    return next(
        each
        for each in map(exercise_named, ids_in("melds"))
        if each.kind == "is-meld" and each.misled_answers("ace-high")
    )


def violations(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run('.gin')")["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def asked_today(page):
    """What any device with this browser's work asks first."""
    store = MemoryStore()
    for key, text in page.evaluate("Object.entries(localStorage)"):
        if key.startswith("ginlib "):
            store.write(key.split(" ", 2)[2], text)
    return open_presenter("today", {}, Host(store)).sitting().exercise


def test_a_mistake_is_explained_reviewed_and_carried_to_another_device(visit, site, tmp_path):
    exercise = ace_high_exercise()
    page = visit("melds.html")
    widget = page.locator(f'[data-exercise="{exercise.id}"]')
    give(widget, exercise, exercise.misled_answers("ace-high")[0])
    widget.get_by_role("button", name="Hint").click()
    expect(widget.get_by_role("status")).to_contain_text("Hint 1")
    page.reload()
    visit.wait(page)
    expect(widget.get_by_role("status")).to_contain_text("Hint 1")
    assert violations(page) == []
    widget.get_by_role("link", name="The ace played high").click()
    expect(page.locator("#why-ace-high")).to_be_in_viewport()

    page = visit("progress.html", context=page.context)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    download.value.save_as(tmp_path / "backup.json")

    page = visit("progress.html", color_scheme="dark")
    page.get_by_label("Load a backup").set_input_files(tmp_path / "backup.json")
    expect(page.locator(".gin [role=status]")).to_contain_text("2 steps were added")
    assert violations(page) == []
    page.get_by_role("link", name="Practise just this").click()
    visit.wait(page)
    drill = page.locator("[data-ginlib=drill]")
    expect(drill).to_contain_text("The ace played high")
    drill.get_by_role("button", name="Stop").click()
    drill.get_by_role("button", name="Today's review").click()
    new_hand = asked_today(page)
    assert new_hand.id != exercise.id and new_hand.misled_answers("ace-high")
    give(drill, new_hand, new_hand.solution)
    expect(drill.get_by_role("button", name="Next")).to_be_focused()
    enter(drill.get_by_role("button", name="Next"))
    expect(drill.get_by_role("status")).to_contain_text("1 of 1 right")
    assert violations(page) == []

    for each in MISCONCEPTIONS.values():
        assert f'id="{each.label}"' in (site.folder / f"{each.page}.html").read_text("utf-8")


def test_the_final_test_is_passed_by_keyboard_on_a_narrow_phone(visit):
    page = visit("final-test.html", width=320)
    widget = page.locator("[data-ginlib=final-test]")
    widget.get_by_role("button", name="Start").press("Enter")
    expect(widget).to_contain_text("Question 1 of")
    key, log = page.evaluate("Object.entries(localStorage).find(([k]) => k.includes('progress'))")
    log = json.loads(log)
    log["events"][0]["seed"] = "fixed"
    page.evaluate("([key, log]) => localStorage.setItem(key, log)", [key, json.dumps(log)])
    page.reload()
    visit.wait(page)
    for number in range(length := final_test.length()):
        expect(widget).to_contain_text(f"Question {number + 1} of")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        exercise = final_test.question("fixed", number)
        give(widget, exercise, answer := exercise.solution)
        if not (answer.cards or answer.melds or answer.numbers):
            expect(widget.get_by_role("button", name="Next")).to_be_focused()
            enter(widget.get_by_role("button", name="Next"))
    expect(widget.get_by_role("status")).to_contain_text(f"{length} of {length} right")


def test_two_taps_on_skip_lose_one_question_of_the_final_test(visit):
    page = visit("final-test.html")
    page.get_by_role("button", name="Start").click()
    for number in (2, 3, 4):
        tap_twice(page.get_by_role("button", name="Skip this one"))
        expect(page.locator(".gin-bar")).to_contain_text(f"Question {number} of")


def test_a_link_to_a_drill_destroys_no_round_and_does_not_come_back(visit):
    page = visit("drills.html#practise=melds")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".gin-status")).to_contain_text("Hint 1")
    page.goto(page.url + "#practise=deadwood")
    expect(page.locator(".gin-bar")).to_contain_text("Deadwood")
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Carry on: Melds").click()
    expect(page.locator(".gin-bar")).to_contain_text("Melds")
    page.reload()
    expect(page.locator(".gin-status")).to_contain_text("Hint 1")
    assert "#" not in page.url


def test_a_seed_deals_the_same_questions_in_32_bit_python(visit, site):
    (runtime,) = site.folder.glob("_pyodide/*/pyodide.js")
    (library,) = site.folder.glob("_assets/*/ginlib.zip")
    folder, archive = (
        site.url + p.relative_to(site.folder).as_posix() for p in (runtime.parent, library)
    )
    there = visit("search.html", live=False).evaluate(
        IN_PYODIDE, [f"{folder}/", archive, DEAL_EVERYTHING]
    )
    exec(DEAL_EVERYTHING, here := {})
    assert json.loads(there) == json.loads(here["dealt"])


def test_in_lab_a_mix_up_opens_its_paragraph_in_the_same_window(browser, tmp_path):
    exercise = ace_high_exercise()
    with running_lab(tmp_path) as lab, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        lab.write("mine.ipynb", f"from ginlib.widgets import Exercise\nExercise({exercise.id!r})")
        notebook = Notebook(context, lab.url_of("mine.ipynb"))
        notebook.run_all()
        notebook.panel.get_by_role("button", name="A run").click()
        notebook.panel.get_by_role("link", name="The ace played high").click()
        paragraph = notebook.panel.locator(".jp-Cell.jp-mod-active.jp-MarkdownCell")
        expect(paragraph).to_contain_text(re.compile(r"\bace\b", re.IGNORECASE))
        expect(paragraph).to_be_in_viewport()
        assert len(context.pages) == 1
