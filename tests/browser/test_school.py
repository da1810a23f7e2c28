"""A SCORM package in scorm-again, an independent player. It and the site have two origins."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from ginlib.course.classroom.hand_in import read_hand_in
from ginlib.present.classroom.links import pasted_assignment
from tests.browser.conftest import REPOSITORY
from tests.browser.hosting import PATIENCE, hosted
from tests.browser.test_exercises import give, violations

PLAYER = REPOSITORY / "node_modules" / "scorm-again" / "dist"
SYSTEM = """<!doctype html><html lang="en"><title>School</title><link rel="icon" href="data:,">
<script src="/player/scorm12.min.js"></script>
<script>
function launch(cmi) {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON({ cmi });
  API.on("LMSCommit", () => (window.committed = API.renderCMIToJSONObject().cmi));
  document.body.innerHTML = '<iframe title="Work" src="package/index.html" width=344 height=620>';
}
</script><body>"""
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  if (parent !== window) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
  }
}"""


def press(within, name):
    within.get_by_role("button", name=name).first.click()


@pytest.fixture
def school(visit, tmp_path):
    teacher = visit("set-work.html")
    press(teacher, "Melds")
    press(teacher, "Make the link")
    assignment = pasted_assignment(teacher.get_by_label("The link for your class").input_value())
    teacher.get_by_text("Straight into Moodle or Canvas").click()
    with teacher.expect_download() as download:
        press(teacher, "Save the SCORM package")
    with ZipFile(download.value.path()) as package:
        package.extractall(tmp_path / "package")
    teacher.close()
    (tmp_path / "index.html").write_text(SYSTEM)
    with hosted({"/course/": tmp_path, "/player/": PLAYER}) as host:
        yield f"{host}/course/", assignment


def launched(visit, url, core, record=""):
    """On a new device, whose frames have no storage."""
    context = visit.context()
    context.add_init_script(NO_STORAGE)
    page = visit(url, live=False, context=context)
    page.evaluate("cmi => launch(cmi)", {"core": core, "suspend_data": record})
    widget = page.frame_locator("iframe").frame_locator("iframe").locator(".gin")
    expect(widget).to_contain_text("Ana Ilić", timeout=PATIENCE, ignore_case=True)
    return page, widget


def committed(page, condition):
    page.wait_for_function(f"window.committed?.core.{condition}")
    return page.evaluate("committed")


def test_two_pupils_a_resume_a_failed_save_and_a_review(visit, school):
    url, assignment = school
    ana = {"student_id": "u17", "student_name": "Ilić, Ana"}
    questions = assignment.questions("u17")

    page, widget = launched(visit, url, ana)
    give(widget, questions[0], questions[0].solution)
    kept = committed(page, "score.raw === '10'")
    assert (kept["core"]["lesson_status"], kept["core"]["exit"]) == ("incomplete", "suspend")
    assert not violations(page.frames[-1])

    # Only the frame that the package opened is heard, and only from the site's address.
    forged = """target => new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      setTimeout(resolve, 500, "unheard");
      window[target].postMessage({ ask: "open" }, "*", [port2]);
    })"""
    assert page.frames[-1].evaluate(forged, "parent")["id"] == "u17"
    assert page.evaluate(forged, 0) == "unheard"
    page.frames[-1].goto(url)
    assert page.frames[-1].evaluate(forged, "parent") == "unheard"
    page.close()

    page, widget = launched(visit, url, ana | {"student_id": "u18"})  # her namesake
    expect(widget).to_contain_text("Question 1 of 10")
    page.evaluate("() => { API.LMSCommit = () => 'false' }")
    first = assignment.questions("u18")[0]
    give(widget, first, first.solution)
    expect(widget.get_by_role("alert")).to_contain_text("did not take your latest work")
    work = read_hand_in(widget.get_by_label("Your code").input_value())
    assert (work.pupil_id, work.answered) == ("u18", 1)
    page.close()

    page, widget = launched(visit, url, ana | {"entry": "resume"}, kept["suspend_data"])
    expect(widget).to_contain_text("Question 2 of 10")
    give(widget, questions[1], questions[1].solution)
    committed(page, "score.raw === '20'")
    press(widget, "Hand in")
    press(widget, "Hand in for good")
    expect(widget).to_contain_text("has your work and your mark")
    kept = committed(page, "lesson_status === 'completed'")
    assert kept["core"]["score"] == {"raw": "20", "min": "0", "max": "100"}
    page.close()

    review = ana | {"lesson_mode": "review", "lesson_status": "completed", "credit": "no-credit"}
    page, widget = launched(visit, url, review, kept["suspend_data"])
    expect(widget).to_contain_text("Right: 2. Wrong: 0. Unanswered: 8.")
    assert page.evaluate("window.committed") is None

    alone = visit(f"{url}package/index.html", live=False, context=page.context)
    expect(alone.get_by_text("did not answer")).to_be_visible()
    assert pasted_assignment(alone.get_by_role("link").get_attribute("href")) == assignment
