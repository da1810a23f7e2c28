"""The whole round on the built site: a teacher, three pupils, and the gradebook."""

import csv

from playwright.sync_api import expect

from ginlib.course.classroom.hand_in import read_hand_in
from ginlib.present.classroom.links import pasted_assignment
from tests.browser.test_exercises import give, violations
from tests.course.classroom.simulated import answer_of
from tests.course.gradebook.graded import zipped

PLANTED = {"Pupil 01": "ace-high", "Pupil 02": "colour-for-suit", "Pupil 03": "pair-as-meld"}


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def work_through(widget, assignment, name, pupil_id, holds, count):
    """Answer the first questions as a pupil with this misconception."""
    field = widget.get_by_label("First name and surname")
    field.fill(name)
    assert field.bounding_box()["width"] > 300, "a whole name must fit on a phone"
    widget.get_by_label("School number").fill(pupil_id)
    widget.get_by_role("button", name="Start", exact=True).click()
    for place, exercise in enumerate(assignment.questions(pupil_id)[:count], 1):
        expect(widget).to_contain_text(f"Question {place} of")
        give(widget, exercise, answer_of(exercise, holds))
        expect(widget.locator("[data-key=next]")).to_be_visible()
        if place < count:
            press(widget, "Next")


def test_the_gradebook_names_exactly_the_misconceptions_that_the_pupils_hold(visit):
    teacher = visit("set-work.html")
    press(teacher, "Melds")
    press(teacher, "Make the link")
    link = teacher.get_by_label("The link for your class").input_value()
    assignment = pasted_assignment(link)

    laptop, files, codes = visit(link), {}, {}  # which the three pupils share
    for number, (name, holds) in enumerate(PLANTED.items(), 1):
        work_through(laptop.locator(".gin"), assignment, name, f"p{number}", holds, 10)
        files[name] = downloaded(laptop, "Hand in")
        codes[name] = laptop.get_by_label("Your code").input_value()
        press(laptop, "Next pupil")
    laptop.close()

    teacher.goto(link.replace("assignment.html", "gradebook.html").partition("#")[0])
    visit.wait(teacher)
    teacher.context.set_offline(True)  # nothing leaves the browser
    archive = zipped({f"{name}/work.json": files[name] for name in ("Pupil 01", "Pupil 02")})
    teacher.get_by_label("Drop hand-ins").set_input_files(
        {"name": "class.zip", "mimeType": "application/zip", "buffer": archive}
    )
    expect(teacher.get_by_role("status")).to_contain_text("2 hand-ins")
    teacher.get_by_text("Paste codes").click()
    teacher.get_by_label("One code, or many").fill("Hi!\n" + codes["Pupil 03"].replace(" ", "\n> "))
    press(teacher, "Add the codes")
    expect(teacher.get_by_role("status")).to_contain_text("3 hand-ins")

    chart = teacher.locator("[data-mistake]")
    assert chart.evaluate_all("all => all.map(each => each.dataset.mistake)") == [*PLANTED.values()]
    for place, name in enumerate(PLANTED):
        chart.nth(place).get_by_role("button").click()
        expect(chart.nth(place).locator("details p")).to_have_text(name)
    example = chart.get_by_role("link", name="Project this").get_attribute("href")

    rights = [
        str(sum(each.exercise.is_right(each.attempts[0]) for each in read_hand_in(file).responses))
        for file in files.values()
    ]
    marks = downloaded(teacher, "Download the marks")
    assert marks.startswith(b"\xef\xbb\xbf")
    assert [row["Right"] for row in csv.DictReader(marks.decode().splitlines())] == rights

    roster = "Student;ID\nPoints Possible;\n01, Pupil;1\n02, Pupil;2\n03, Pupíl;3\nČ, Đ;4"
    teacher.get_by_label("Choose a roster").set_input_files(
        {"name": "7b.csv", "mimeType": "text/csv", "buffer": roster.encode("windows-1250")}
    )
    expect(teacher.get_by_text("Which row is for Pupil 03")).to_be_visible()
    assert violations(teacher) == []
    assert teacher.evaluate("document.documentElement.scrollWidth") == 360
    press(teacher, "It is 03, Pupíl")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the filled roster").click()
    filled = download.value.path().read_text("windows-1250").splitlines()
    assert [line.split(";")[-1] for line in filled[1:]] == ["10", *rights, ""]
    assert filled[-1] == "Č, Đ;4;"

    press(teacher, "Pupil 01")
    expect(teacher.get_by_role("heading", name="Pupil 01")).to_be_focused()
    assert violations(teacher) == []
    teacher.context.set_offline(False)
    teacher.goto(example)
    expect(teacher.locator("[data-ginlib=projector] .gin-card").first).to_be_visible()
