"""The notebooks and widgets in a real JupyterLab. Lab is slow to open, so each test does a lot."""

import json
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from ginlib.course.exercises.files import exercise_named
from ginlib.course.progress.journal import Journal
from ginlib.site.notebooks import export as notebooks
from ginlib.site.notebooks.folder import deliver
from ginlib.storage.store import FolderStore
from tests.browser.real_lab import PATIENCE, Notebook, running_lab

LIVE = "[data-live=true]"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    # The user has a "python3" kernel of their own, which Lab must not pick.
    theirs = tmp_path_factory.mktemp("jupyter")
    (theirs / "kernels" / "python3").mkdir(parents=True)
    kernel = {"argv": ["another-python"], "display_name": "Theirs", "language": "python"}
    (theirs / "kernels" / "python3" / "kernel.json").write_text(json.dumps(kernel))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(theirs))
        with running_lab(tmp_path_factory.mktemp("lab")) as lab:
            yield lab


@pytest.fixture
def context(browser):
    requests = []
    context = browser.new_context(viewport={"width": 1400, "height": 1600})
    context.set_default_timeout(PATIENCE * 1000)
    context.on("request", lambda request: requests.append(urlsplit(request.url)))
    yield context
    context.close()
    assert {url.hostname for url in requests if url.scheme.startswith("http")} == {"127.0.0.1"}
    assert not [url for url in requests if url.path in ("/lab/api/news", "/lab/api/update")]


def tap(widget, cards):
    for card in cards.split():
        widget.locator(f'button[data-card="{card}"]').first.click()


def test_a_pupil_starts_at_the_first_chapter_and_follows_its_link(lab, context):
    notebook = Notebook(context, lab.url)
    expect(notebook.panel).to_contain_text("Run All Cells")
    notebook.run_all()
    expect(notebook.panel.locator(LIVE).last).to_be_attached()
    notebook.wait_for_kernel()
    notebook.panel.get_by_role("link", name="Go to the top").click()
    expect(notebook.panel.locator("h1")).to_be_in_viewport()

    builder = notebook.panel.locator(f"[data-ginlib=hand-builder]{LIVE}").first
    card = builder.locator("button[data-card]").first
    name = card.get_attribute("aria-label")
    card.click()
    expect(notebook.panel.locator(".gin-spare").first).to_be_hidden()
    expect(builder.get_by_role("status")).to_contain_text(name)

    inline = notebook.panel.locator('.jp-RenderedMarkdown b[title$="of hearts"]').first
    expect(inline).to_have_css("color", "rgb(196, 22, 28)")
    expect(inline).to_have_css("background-color", "rgb(255, 253, 247)")
    expect(notebook.page.locator(".jp-Notification-Toast, .Toastify__toast")).to_have_count(0)

    # What Lab adds when it saves must not pass for an edit.
    notebook.menu("File", "Save Notebook")
    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    name = "01-start-here.ipynb"
    assert '"output_type"' in (lab.folder / name).read_text("utf-8")
    shutil.copy(lab.folder / name, ".")
    upgrade = notebooks.Notebook("index", name, nbformat.v4.new_notebook())
    assert deliver([upgrade], Path()).refreshed == [name]

    notebook.panel.locator('a[href*="02-"]').last.click()
    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("02-")


def test_an_untrusted_notebook_shows_its_cards_and_no_id_before_it_is_run(lab, context):
    notebook = Notebook(context, lab.url_of(next(lab.folder.glob("*-knock-or-gin.ipynb")).name))
    exercise = notebook.panel.locator(".jp-CodeCell", has_text="May you knock?").first
    card = exercise.locator('.jp-OutputArea b[title$="of diamonds"]').first
    expect(card).to_contain_text("♦")
    expect(card).not_to_have_attribute("role", "img")  # so Lab did strip what it distrusts
    expect(card).to_have_css("color", "rgb(196, 22, 28)")
    expect(card).to_have_css("background-color", "rgb(255, 253, 247)")
    expect(card).to_have_css("width", "38px")
    face = notebook.panel.locator('.jp-OutputArea b[title^="king"] img').first
    assert face.evaluate("face => face.decode().then(() => face.naturalWidth)")
    expect(exercise).to_contain_text("You need not read this code", use_inner_text=True)
    expect(notebook.panel).not_to_contain_text("knock-or-gin-", use_inner_text=True)


def test_the_explorers_slider_and_hand_builder_both_reach_the_verdict(lab, context):
    notebook = Notebook(context, lab.url_of(next(lab.folder.glob("*-explore.ipynb")).name))
    notebook.run_all()
    box = notebook.output(2).locator(".widget-vbox")
    expect(box).to_contain_text("12 <= 10: False", timeout=PATIENCE * 1000)
    notebook.wait_for_kernel()
    box.get_by_text("Choose your own cards").click()
    box.get_by_label("Or type them").fill("7C 8C 9C 4S 4H 4D AS 2D 3H 2S")
    box.get_by_label("Or type them").press("Enter")
    expect(box).to_contain_text("8 <= 10: True")
    for _ in range(3):
        box.get_by_role("slider").press("ArrowLeft")
    expect(box).to_contain_text("8 <= 7: False")


def test_python_reads_sets_and_observes_a_hand_builder_inside_boxes(lab, context):
    lab.write(
        "trait.ipynb",
        "from ipywidgets import HBox, Label, VBox\n"
        "from ginlib.widgets import HandBuilder\n"
        'hand, seen = HandBuilder(cards="7C 8C 9C KH"), Label()\n'
        'hand.observe(lambda change: setattr(seen, "value", f"saw {change.new}."), "cards")\n'
        'VBox([HBox([hand, HandBuilder(cards="AS")]), seen])',
        "import sys; print(hand.cards, sys.executable)",
        'hand.cards = "queen of hearts, qs qd"',
    )
    notebook = Notebook(context, lab.url_of("trait.ipynb"))
    boxes = notebook.run(0)
    builder, neighbour = (boxes.locator(f".widget-hbox {LIVE}").nth(n) for n in range(2))
    tap(builder, "7C 8C 9C")
    expect(builder.get_by_role("status")).to_contain_text("is a run")
    left, right = builder.bounding_box(), neighbour.bounding_box()
    assert min(left["width"], right["width"]) > 300
    assert left["x"] + left["width"] <= right["x"] + 1

    builder.get_by_text("Choose your own cards").click()
    tap(builder, "2D")
    expect(boxes).to_contain_text("saw 7C 8C 9C KH 2D.")
    expect(notebook.run(1)).to_contain_text(f"7C 8C 9C KH 2D {sys.executable}")

    # Lab's own shortcuts, such as "a" for a new cell, must not take what is typed.
    builder.get_by_label("Or type them").fill("")
    builder.get_by_label("Or type them").press_sequentially("ad as ac\n")
    expect(boxes).to_contain_text("saw AD AS AC.")

    notebook.run(2)
    held = builder.get_by_role("toolbar", name="Your hand").locator("button")
    expect(held).to_have_text(["Q", "Q", "Q"])
    expect(boxes).to_contain_text("saw QH QS QD.")
    held.first.focus()
    notebook.page.keyboard.press("ArrowRight")
    notebook.page.keyboard.press("Enter")
    expect(held.nth(1)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    "missing", [("anywidget",), ("anywidget", "@jupyter-widgets/jupyterlab-manager")]
)
def test_without_the_extension_a_cell_shows_the_cards_and_what_to_install(lab, context, missing):
    name = f"without-{len(missing)}.ipynb"
    lab.write(name, 'from ginlib.widgets import HandBuilder\nHandBuilder("7C 8C 9C KH")')
    with lab.without(*missing):
        output = Notebook(context, lab.url_of(name)).run(0)
        advice = output.get_by_text(re.compile("pip install .*anywidget"))
        expect(advice.filter(visible=True)).to_have_count(1)
    expect(output.locator('[aria-label="king of hearts"]').filter(visible=True)).to_have_css(
        "color", "rgb(196, 22, 28)"
    )


def test_answers_survive_a_restart_and_a_second_notebook(lab, context):
    tabs = {}
    for name, id in {"one": "index-hearts", "two": "index-ace-and-six"}.items():
        lab.write(
            f"{name}.ipynb",
            f'from ginlib.widgets import Exercise\nExercise("{id}")',
            "import os; print(os.getpid())",
        )
        tabs[name] = Notebook(context, lab.url_of(f"{name}.ipynb"))
        tabs[name].run_all()
    hearts, total = (each.output(0).locator(LIVE) for each in tabs.values())

    def attempts():
        learner = Journal(FolderStore(lab.folder / "ginlib-progress")).read().current
        ids = ("index-hearts", "index-ace-and-six")
        return [len(learner.work(exercise_named(id)).answers) for id in ids]

    def answer(action, widget, verdict):
        action()
        widget.get_by_role("button", name="Check").click()
        expect(widget.get_by_role("status")).to_contain_text(verdict)

    answer(lambda: tap(hearts, "4H AH QH 9D 2D"), hearts, "Not yet")
    answer(lambda: total.get_by_role("textbox").fill("17"), total, "Not yet")
    answer(lambda: tap(hearts, "9D 2D"), hearts, "Right")
    assert attempts() == [2, 1]

    # The mistake's link opens the paragraph that explains it.
    total.get_by_role("status").get_by_role("link").first.click()
    page = tabs["two"].page
    explanation = page.locator(".jp-MarkdownCell", has_text="An ace always costs")
    expect(explanation).to_be_in_viewport(timeout=PATIENCE * 1000)
    page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab", has_text="two.ipynb").click()

    answer(lambda: total.get_by_role("textbox").fill("7"), total, "Right")
    for notebook, widget in zip(tabs.values(), (hearts, total), strict=True):
        old_kernel = notebook.output(1).locator("pre").inner_text()
        notebook.restart_and_run_all()
        expect(notebook.output(1).locator("pre")).not_to_have_text(old_kernel)
        expect(widget.get_by_role("status")).to_contain_text("Right")
    assert attempts() == [2, 2]


def test_a_saved_notebook_shows_its_cards_until_it_is_run_again(lab, context):
    lab.write("saved.ipynb", 'from ginlib.widgets import HandBuilder\nHandBuilder("KH")')
    notebook = Notebook(context, lab.url_of("saved.ipynb"))
    expect(notebook.run(0).locator(LIVE)).to_be_visible()
    notebook.menu("File", "Save Notebook")
    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    shutil.copy(lab.folder / "saved.ipynb", lab.folder / "tomorrow.ipynb")  # so, a new kernel
    output = Notebook(context, lab.url_of("tomorrow.ipynb")).output(0)
    expect(output.get_by_text("choose Run All Cells")).to_be_visible()
    expect(output.get_by_text("Error displaying widget")).to_be_hidden()
