"""A course of one's own in JupyterLite. A kernel is slow to start, so one test does it all."""

import contextlib
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from ginlib.course.python_track.tasks import task_named
from ginlib.languages.language import language_named
from ginlib.site.lite import notebook_url
from run import CHROMIUM, find_engine
from tests.browser.hosting import PATIENCE, SEALED, UNOPTIMISED, hosted, wait_until_live
from tests.site.small_course import EXERCISE, edit, ginlib, write, write_course

SLOWLY = {"timeout": 3 * PATIENCE}
# Written twice, deleted and written again: JupyterLite's drive would hang at the last.
REWRITE = """from pathlib import Path
from ginlib.storage.store import FolderStore
store = FolderStore(Path("scratch"))
store.write("a", "1"); store.write("a", "2"); store.delete("a"); store.write("a", "č")
print("read", store.read("a"), store.trouble)"""
CELLS = {
    "index": [REWRITE, "from ginlib.widgets import SetWork\nSetWork()"],
    "quiz": [
        'from ginlib.widgets import CodeTask, Exercise, Progress\nExercise("quiz-king")',
        'Exercise("quiz-queen")',
        'CodeTask("is-set")',
        "Progress()",
    ],
}
# With no graphics card, they take the processor from the kernel that they wait for.
NO_SPINNERS = """const sheet = new CSSStyleSheet();
sheet.replaceSync("* { animation: none !important }");
document.adoptedStyleSheets = [sheet];"""
WORKERS = "navigator.serviceWorker.getRegistrations().then(all => all.map(each => each.scope))"
STORED = """async (path) => {
  const answer = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
  const database = await answer(indexedDB.open("JupyterLite Storage - /school/gin/lite/"));
  const file = await answer(database.transaction("files").objectStore("files").get(path));
  database.close();
  return JSON.stringify(file?.content ?? null);
}"""


@pytest.fixture
def folder(tmp_path):
    root = write_course(tmp_path / "course")
    edit(root / "_config.yml", "languages: []", "languages: [sr]")
    queen = EXERCISE.replace("king", "queen").replace("KD", "QD")
    write(root / "exercises" / "quiz.toml", EXERCISE + queen)
    for page, cells in CELLS.items():
        code = "".join(f"\n```{{code-cell}} ipython3\n{cell}\n```\n" for cell in cells)
        write(root / "book" / f"{page}.md", f"# {page.title()}\n{code}")
    with ginlib(root, "build", tmp_path / "site", "--lite") as build:
        said = build.communicate()[0]
    assert build.returncode == 0 and "Warning" not in said, said
    return tmp_path / "site"


@contextlib.contextmanager
def started(browser, profile):
    """A browser that keeps its profile. Gives its page; a request to another host is a failure."""
    requests, errors = [], []
    with browser.browser_type.launch_persistent_context(
        profile,
        executable_path=find_engine(CHROMIUM),
        args=[*SEALED, UNOPTIMISED],
        viewport={"width": 1100, "height": 1500},
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(NO_SPINNERS)
        context.on("request", lambda request: requests.append(urlsplit(request.url)))
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.pages[0]
    assert {url.hostname for url in requests if url.scheme.startswith("http")} == {"127.0.0.1"}
    assert errors == []


def run_all(page):
    idle = page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")
    expect(idle).to_be_attached(**SLOWLY)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()


def live(page, name):
    widget = page.locator(f"[data-ginlib={name}][data-live=true]")
    expect(widget.last).to_be_attached(**SLOWLY)
    return widget


def status(page, exercise):
    return page.locator(f'[data-exercise="{exercise}"]').get_by_role("status")


def answer(page, exercise):
    widget = page.locator(f'[data-exercise="{exercise}"]')
    widget.get_by_role("textbox").fill("10")
    widget.get_by_role("button", name="Check").click()
    expect(status(page, exercise)).to_contain_text("Right", **SLOWLY)


def move_progress(source, target, file):
    source.bring_to_front()
    with source.expect_download() as download:
        source.get_by_role("button", name="Save a backup").click()
    download.value.save_as(file)
    target.bring_to_front()
    target.get_by_label("Load a backup").set_input_files(file)


def wait_until_stored(page, path, text):
    """Nobody presses Save."""
    for _ in range(PATIENCE // 250):
        if text in page.evaluate(STORED, path):
            return
        page.wait_for_timeout(250)
    raise AssertionError(f"{path} was not saved")


def test_a_pupil_works_in_a_notebook_with_nothing_installed(browser, folder, tmp_path):
    assert '"lite/index.html"' not in (folder / "sw.js").read_text("utf-8")
    licences = (folder / "lite" / "licences.txt").read_text("utf-8-sig")
    assert all(name in licences for name in ("JupyterLite Contributors", "Kirill Simonov"))
    serbian = notebook_url(language_named("sr"), "01-start-here.ipynb")

    with hosted({"/school/gin/": folder}) as host:
        site = f"{host}/school/gin/"
        with started(browser, tmp_path / "profile") as page:
            asked = []
            page.on("request", lambda request: asked.append(request.url))
            page.goto(f"{site}quiz.html")
            # From now on the book's service worker would control JupyterLite's pages too.
            expect(page.locator("html")).to_have_attribute("data-offline", "ready", **SLOWLY)
            assert not [url for url in asked if "/lite/" in url]
            caches = page.evaluate("caches.keys()")
            page.get_by_role("link", name="Open the notebook in the browser").click()
            run_all(page)
            live(page, "progress")
            answer(page, "quiz-king")
            task = page.locator(".jp-CodeCell", has_text="def is_set")
            check = 'from ginlib.widgets import CodeCheck\nCodeCheck("is-set", globals())'
            task.locator(".cm-content").fill(f"{task_named('is-set').solution}\n{check}")
            page.keyboard.press("Control+Enter")
            expect(live(page, "code-check")).to_contain_text("Passed.", **SLOWLY)
            wait_until_stored(page, "02-quiz.ipynb", "cards[0].rank")
            address = page.url

        with started(browser, tmp_path / "profile") as page:
            page.goto(address)
            run_all(page)
            live(page, "progress")
            expect(status(page, "quiz-king")).to_contain_text("Right")
            expect(live(page, "code-check")).to_contain_text("Passed.")
            assert sorted(page.evaluate(WORKERS)) == [site, f"{site}lite/"]
            assert set(caches) <= set(page.evaluate("caches.keys()"))

            chapter = page.context.new_page()
            chapter.goto(f"{site}quiz.html")
            wait_until_live(chapter)
            move_progress(page, chapter, tmp_path / "from-notebook.json")
            expect(status(chapter, "quiz-king")).to_contain_text("Right", **SLOWLY)
            expect(live(chapter, "code-task")).to_contain_text("You have passed this task")
            answer(chapter, "quiz-queen")
            move_progress(chapter, page, tmp_path / "from-site.json")
            page.get_by_role("button", name="Add it to").click()
            expect(status(page, "quiz-queen")).to_contain_text("Right", **SLOWLY)
            chapter.close()

            page.goto(site + serbian)
            run_all(page)
            expect(live(page, "set-work")).to_contain_text("Računa se prvi pokušaj")
            expect(page.get_by_role("main")).to_contain_text("read č None")
            wait_until_stored(page, "sr/01-start-here.ipynb", '"execution_count":1')

            # After a new release, a notebook that was only run is new, and an edited one is not.
            for name in ("sr/01-start-here.ipynb", "02-quiz.ipynb"):
                notebook = json.loads((folder / "lite" / "files" / name).read_bytes())
                notebook["cells"][0]["source"] = "A new release"
                (folder / "lite" / "files" / name).write_text(json.dumps(notebook))
            page.close()
            page = page.context.new_page()
            page.goto(site + serbian)
            expect(page.get_by_role("main")).to_contain_text("A new release", **SLOWLY)
            assert "cards[0].rank" in page.evaluate(STORED, "02-quiz.ipynb")
