"""The gradebook in a teacher's hands, on a phone."""

import io
import re

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.test_classroom import downloaded, press
from tests.course.gradebook.graded import edited, zipped

TWICE_EACH = zipped(
    {str(n): edited(n) for n in (1, 2)}
    | {f"{n}-again": edited(n + 2, name=f"Pupil 0{n}", pupil_id=f"p0{n}") for n in (1, 2)}
)


def give(page, label, data, name="file"):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def test_a_second_tap_settles_nothing_and_nothing_is_lost_or_said_out_of_sight(visit):
    page = visit("gradebook.html")
    give(page, "Drop hand-ins", TWICE_EACH)
    only = page.get_by_role("button", name="Count only this one")
    expect(only).to_have_count(4)
    only.first.evaluate("button => button.scrollIntoView({ block: 'center', behavior: 'instant' })")
    box = only.first.bounding_box()
    for pause in (200, 600):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)
    status = page.get_by_role("status")
    expect(status).to_contain_text("3 hand-ins")
    expect(only).to_have_count(2)

    press(page, "Pupil 02")
    expect(page.get_by_role("heading", name="Pupil 02")).to_be_focused()
    page.go_back()
    expect(status).to_contain_text("3 hand-ins")

    give(page, "Choose a roster", b"no roster")
    expect(status).to_contain_text("no pupils")
    expect(status).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Choose a roster")).to_be_in_viewport()

    # Each of these makes the detector ask for a codec that the site must not have trimmed.
    roster = "Ученик;ID\nЂорђе Илић;1\nАна Чолић;2".encode("cp1251")
    give(page, "Choose a roster", roster, "7b.csv")
    expect(page.get_by_text("7b.csv is not Unicode, and was read as windows-1251")).to_be_visible()
    give(page, "Drop hand-ins", b"a +rAA- +TgA- ~{<:Ky2;S{#,NpJ)l6HK!#~} \x1b$B")
    expect(page.get_by_text("It holds no hand-in")).to_be_in_viewport()

    downloaded(page, "Save the gradebook")
    expect(status).to_be_in_viewport(ratio=1)
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    press(page, "I have the gradebook's file")
    expect(page.locator("[data-unsaved]")).to_have_count(0)


def test_a_file_that_is_chosen_before_its_reader_has_arrived_can_be_chosen_again(visit):
    visit.allow(r"chardet\.zip")
    context, reader = visit.context(), re.compile(r"chardet\.zip")
    context.route(reader, lambda route: route.abort())
    page = visit("gradebook.html", context=context)
    give(page, "Drop hand-ins", edited(1))
    expect(page.get_by_text("could not be downloaded")).to_be_in_viewport()
    context.unroute(reader)
    give(page, "Drop hand-ins", edited(1))
    expect(page.get_by_role("status")).to_contain_text("1 hand-in")


def test_a_chapter_waits_for_no_later_part(visit):
    context, asked = visit.context(first_visit=True), []
    context.on("request", lambda request: asked.append(request.url))
    visit("melds.html", context=context)
    zips = {url.rpartition("/")[2] for url in asked if url.endswith(".zip")}
    assert zips == {"python_start.zip", "ginlib.zip"}


def test_the_reader_of_workbooks_comes_when_one_is_chosen(visit):
    page, asked = visit("gradebook.html"), []
    page.context.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    give(page, "Drop hand-ins", edited(1))
    expect(page.get_by_role("status")).to_contain_text("1 hand-in")
    assert "openpyxl.zip" not in asked
    workbook, saved = Workbook(), io.BytesIO()
    for row in (["Name", "Year"], ["Pupil 01", 7], ["Đorđe Ilić", 7]):
        workbook.active.append(row)
    workbook.save(saved)
    give(page, "Choose a roster", saved.getvalue(), "class.xlsx")
    expect(page.get_by_text("Đorđe Ilić").first).to_be_attached()
    assert "openpyxl.zip" in asked
