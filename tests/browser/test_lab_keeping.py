"""In a real JupyterLab, a doubled tap counts once, and work that cannot be kept can be rescued."""

from playwright.sync_api import expect

from ginlib.course.progress.journal import journal_of
from ginlib.widgets.base import PROGRESS_FOLDER
from tests.browser.real_lab import PATIENCE, Notebook, running_lab
from tests.present.driver import Driver

NOTE_TAPS = """() => {
  window.taps = [];
  const note = ({ target }) => taps.push(target.closest("button")?.textContent ?? target.className);
  addEventListener("click", note, { capture: true });
}"""


def test_a_round_in_a_folder_that_cannot_be_written_goes_into_a_backup(browser, tmp_path):
    with (
        running_lab(tmp_path) as lab,
        browser.new_context(viewport={"width": 1200, "height": 1400}) as context,
    ):
        context.set_default_timeout(PATIENCE * 1000)
        (lab.folder / PROGRESS_FOLDER).write_text("A file in its place stops even root.")
        lab.write("drill.ipynb", 'from ginlib.widgets import Drill\nDrill("melds", seed=1)')
        notebook = Notebook(context, lab.url_of("drill.ipynb"))
        page, drill = notebook.page, notebook.run(0).locator("[data-live=true]")
        drill.get_by_role("button", name="Melds").click()
        for card in ("QC", "QD"):
            drill.locator(f'button[data-card="{card}"]').click()
        drill.get_by_role("button", name="Check").click()
        expect(drill.get_by_role("status")).to_contain_text("Right")

        onward = drill.get_by_role("button", name="Next")
        onward.hover()
        page.evaluate(NOTE_TAPS)
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(200)
        page.mouse.down()
        page.mouse.up()
        assert page.evaluate("taps") == ["Next", "gin-shield"]
        expect(drill.get_by_role("img", name="Question 2 of 10")).to_be_visible()

        expect(drill).to_contain_text("Your work cannot be kept")
        with page.expect_download() as download:
            drill.get_by_role("button", name="Save a backup").click()
        backup = download.value.path().read_bytes()

    host = Driver("progress").upload({"backup.json": backup}).host
    assert [each["right"] for each in journal_of(host.store).read().current.events] == [True]
    assert "Question 2 of 10" in Driver("drill", host, skill="melds").text
