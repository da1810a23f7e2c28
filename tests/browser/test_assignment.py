import re

from playwright.sync_api import expect

from ginlib.course.classroom.hand_in import read_hand_in
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.classroom.links import assignment_link
from ginlib.present.core.presenter import Host
from tests.browser.test_exercises import tap_twice, violations
from tests.course.classroom.simulated import an_assignment


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_link_is_made_printed_answered_after_a_reload_and_handed_in(visit):
    page = visit("set-work.html")
    press(page, "Deadwood")
    press(page, "Make the link")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = page.get_by_label("The link for your class").input_value()

    page.evaluate("""() => {
      window.printed = [];
      window.print = () => printed.push(document.querySelector(".gin-printout").textContent);
    }""")
    page.get_by_text("Worksheets to print").click()
    tap_twice(page.get_by_role("button", name="Print keys"))
    page.wait_for_function("() => printed.length")
    tap_twice(page.get_by_role("button", name="Print worksheets"))
    page.wait_for_function("() => printed.length > 1")
    assert page.evaluate("printed.map((text) => text.includes('Answer:'))") == [True, False]
    expect(page.locator(".gin-printout .gin-worksheet")).to_have_count(2)
    assert (
        2 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 4
    )  # two sides a version

    page.goto(link)
    expect(page.locator("a[rel=next]")).to_be_hidden()  # it would lead to the gradebook
    page.get_by_label("First name and surname").fill("Đorđe Ilić")
    page.get_by_label("School number").fill("12")
    page.get_by_label("School number").press("Enter")
    press(page, "Hint")
    expect(page.get_by_role("status")).to_contain_text("Hint 1")
    cards = page.locator(".gin-baize").inner_text()
    page.reload()
    press(page, "Đorđe Ilić")
    expect(page.get_by_role("status")).to_contain_text("Hint 1")
    assert page.locator(".gin-baize").inner_text() == cards

    with page.expect_download() as download:
        press(page, "Hand in")
    expect(page.get_by_role("status")).to_contain_text("0 of 10 answered")
    work = read_hand_in(download.value.path().read_bytes())
    assert (work.name, work.responses[0].hints) == ("Đorđe Ilić", 1)
    assert read_hand_in(page.get_by_label("Your code").input_value()).values() == work.values()
    # The browser's 32-bit Python deals this pupil the same hands as ours.
    dealt = [each.values() for each in work.assignment.questions("12")]
    assert [each.exercise.values() for each in work.responses] == dealt


def test_python_homework_is_typed_checked_and_handed_in(visit):
    page = visit(assignment_link(Host(), an_assignment(skills=(), count=0, tasks=("is-set",))))
    page.get_by_label("First name and surname").fill("Ana")
    press(page, "Start")
    editor, code = page.get_by_label("Your code for is_set"), TASKS["is-set"].solution
    editor.fill("")
    editor.press_sequentially("def f():\npass")
    expect(editor).to_have_value("def f():\n    pass")
    editor.fill(code)
    editor.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Passed.")
    assert violations(page) == []
    with page.expect_download() as download:
        press(page, "Hand in")
    (program,) = read_hand_in(download.value.path().read_bytes()).programs
    assert (program.code, program.claims_pass) == (code, True)


def test_a_clicker_works_the_projector_after_a_click_and_a_whole_answer_shows(visit):
    work = an_assignment(skills=("scoring",), count=2, level=3)
    page = visit(assignment_link(Host(), work, "projector"), width=1366, height=650)
    slide, onward = page.locator(".gin-slide"), page.locator("[data-key=onward]")
    for key, label in [
        ("Space", "Reveal"),
        ("PageDown", "Next question"),
        ("ArrowRight", "Reveal"),
        ("ArrowDown", "Finish"),
        ("PageUp", "Reveal"),
    ]:
        slide.click(position={"x": 5, "y": 5})
        page.keyboard.press(key)
        expect(onward).to_have_text(label)
        assert slide.evaluate("slide => slide.scrollHeight - slide.clientHeight") <= 1
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Projector")).to_be_visible()


def test_two_taps_spend_no_attempt_and_what_is_typed_is_handed_in(visit):
    asked = [{"kind": "is-meld", "cards": f"{rank}H {rank}S {rank}C"} for rank in "2345"]
    asked.append({"kind": "add-values", "cards": "KH 2S"})
    own = tuple(Exercise({"id": f"q{n}", **fields}) for n, fields in enumerate(asked))
    page = visit(assignment_link(Host(), an_assignment(skills=(), count=0, own=own)))
    page.get_by_label("First name and surname").fill("Ana")
    press(page, "Start")
    for place, onward in enumerate(["Next", "Skip for now"] * 2, 2):
        if onward == "Next":
            press(page, "A set")
        tap_twice(page.get_by_role("button", name=onward))
        expect(page.locator(".gin-bar")).to_contain_text(f"Question {place} of")

    page.get_by_label("Points").press_sequentially("1x\n")
    expect(page.locator("form [data-problem]")).to_be_in_viewport(ratio=1)
    page.get_by_label("Points").fill("12")
    expect(page.get_by_role("button", name="Hand in with this answer")).to_be_visible()
    page.reload()
    press(page, "Ana")
    expect(page.get_by_label("Points")).to_have_value("12")
    with page.expect_download() as download:
        press(page, "Hand in")
    responses = read_hand_in(download.value.path().read_bytes()).responses
    assert [[*map(each.exercise.is_right, each.attempts)] for each in responses] == [
        [True],
        [],
        [True],
        [],
        [True],
    ]
