import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from ginlib.cli import main
from tests.browser.conftest import Visitor
from tests.browser.hosting import hosted
from tests.own_course import make_it_ours


def test_a_new_courses_own_exercise_and_task_work_on_its_site(browser):
    main(["new", "ours"])
    make_it_ours(Path("ours"))
    site = Path("site").resolve()
    subprocess.run([sys.executable, "-m", "ginlib", "build", site], cwd="ours/book", check=True)
    with hosted({"/gin/": site}) as host:
        visit = Visitor(browser, f"{host}/gin/sr/")
        page = visit("index.html")
        expect(page.get_by_text("Koliko vrede naše karte?")).to_be_visible()
        task = page.locator("[data-ginlib=code-task]")
        editor, status = task.get_by_role("textbox"), task.get_by_role("status")
        starter = editor.input_value()
        assert "# Prebroj herčeve." in starter
        editor.press("Control+Enter")
        expect(status).to_contain_text("Only the hearts count.")
        editor.fill(starter.replace("return 0", "return [c.suit for c in cards].count('H')"))
        editor.press("Control+Enter")
        expect(status).to_contain_text("daje tačan odgovor")
        expect(visit("progress.html", context=page.context).get_by_text("1 od 11")).to_be_visible()
        page.context.close()
    assert visit.problems == []
