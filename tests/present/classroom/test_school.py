"""An assignment in a school's system, which is played here by a dict."""

import io
from dataclasses import replace
from pathlib import Path
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from ginlib.course.classroom import codes, school_record
from ginlib.course.classroom.assignment import MOST_DEALT, MOST_OWN
from ginlib.course.classroom.hand_in import MOST_ATTEMPTS, HandIn, read_hand_in
from ginlib.course.classroom.saved import Paper
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.skills import SKILLS
from ginlib.present.classroom.links import assignment_link, pasted
from ginlib.present.classroom.school.package import package
from ginlib.present.core.presenter import Host
from tests.course.classroom.simulated import an_assignment
from tests.present.driver import Driver

SAMPLE = Path(__file__).parents[2] / "data" / "classroom" / "school-record.txt"
SHORT = an_assignment(count=3)


class Frame(Driver):
    """Each errand is run as soon as it is asked for."""

    def __init__(self, system, assignment=SHORT):
        link = pasted(assignment_link(Host(), assignment)).link
        super().__init__("assignment", Host(link={**link, "school": "1"}))
        self.system = system
        self.effects = self.presenter.reply()["effects"]
        self.settle()

    def use(self, control, *given):
        return super().use(control, *given).settle()

    def settle(self):
        while errands := [each for each in self.effects if each["kind"] == "errand"]:
            for each in errands:
                answer = self.answer(each["given"])
                self.presenter.act({"do": each["then"], "input": answer, "typing": True})
            self.effects = self.presenter.reply()["effects"]
        return self

    def answer(self, request):
        if request["ask"] == "open":
            return self.system
        if not self.system.get("down"):
            self.system.update(request)
        return {"saved": not self.system.get("down")}

    def give(self, *, right=True):
        sitting = self.presenter.sitting()
        answer = sitting.exercise.solution if right else wrong(sitting.exercise, Random(1))
        self.presenter._give(sitting, answer)
        return self.use(self.find("button", aria_current="step")[0])

    @property
    def code(self):
        return read_hand_in(self.find("textarea", name="code")[0].attributes["value"])


def system(**changes):
    return {"id": "u17", "name": "Ilić, Ana", "record": "", "counts": True} | changes


def questions(frame):
    return frame.presenter.paper().work.values()["questions"]


def any_answer(form, chance):
    cards = chance.sample(form.cards, 1 if form.tap == "one" else len(form.cards))
    if form.answered_with_cards and form.tap == "groups":
        return Answer.grouping(cards[start : start + 3] for start in range(0, len(cards), 3))
    choice = chance.choice(list(form.choices)) if form.choices else ""
    if form.answered_with_cards:
        return replace(Answer.tapping(cards[: chance.randint(1, len(cards))]), choice=choice)
    return Answer(choice=choice, numbers=tuple(chance.randrange(10**6) for _ in form.numbers))


def wrong(exercise, chance):
    answers = (any_answer(exercise.form, chance) for _ in range(100))
    return next((each for each in answers if not exercise.is_right(each)), exercise.solution)


def test_a_pupil_types_no_name_and_carries_on_from_another_device():
    kept = system()
    first = Frame(kept)
    assert "as Ana Ilić" in first.text
    assert (kept["score"], first.host.store.keys()) == ("", [])
    first.give().press("Next").give(right=False)
    assert (kept["score"], kept["finished"]) == ("33.33", False)

    second = Frame(kept | {"id": "renamed"})
    assert "Question 3 of 3" in second.text
    assert questions(second) == questions(first)


def test_handing_in_is_asked_about_and_is_final():
    kept = system()
    frame = Frame(kept, replace(SHORT, marking="last")).give().press("Hand in")
    assert (kept["score"], kept["finished"]) == ("", False), "a mark now would give the answer away"
    assert "Question 2 of 3" in frame.press("Back to the questions").text
    frame.press("Hand in").press("Hand in for good")
    assert (kept["score"], kept["finished"]) == ("33.33", True)
    assert "has your work and your mark" in frame.status

    before = dict(kept, counts=False)
    review = Frame(dict(before), replace(SHORT, marking="last"))
    assert "Right: 1. Wrong: 0. Unanswered: 2." in review.text
    assert not review.find("button", data_card="7C")
    assert review.system == before


def test_a_failed_save_is_said_at_once_with_the_code_and_can_be_tried_again():
    kept = system()
    frame = Frame(kept)
    kept["down"] = True
    assert "did not take your latest work" in frame.give().text
    assert (frame.code.name, frame.code.pupil_id, frame.code.answered) == ("Ana Ilić", "u17", 1)
    frame.press("Hand in").press("Hand in for good")
    assert "has your work" not in frame.text
    assert frame.find(data_unsaved="true")
    kept["down"] = False
    assert "has your work" in frame.press("Try again").status
    assert (kept["finished"], frame.find(data_unsaved="true")) == (True, [])


@pytest.mark.parametrize(
    "record",
    ["cut", codes.pack({"version": 2}), codes.pack({"version": 1, "assignment": "a1"})],
)
def test_a_record_that_cannot_be_read_is_left_alone(record):
    kept = system(record=record)
    frame = Frame(kept).give()
    assert (kept["record"], frame.code.answered) == (record, 1)
    assert "left as it is" in frame.text


def test_a_preview_saves_nothing_and_says_so():
    kept = system(counts=False)
    assert "nothing that you do now is kept" in Frame(kept).give().text
    assert kept == system(counts=False)


def test_another_package_in_the_same_place_starts_anew():
    kept = system()
    Frame(kept).give()
    assert Frame(kept, replace(SHORT, id="b2")).presenter.paper().work.answered == 0


def test_with_no_system_there_is_a_link_to_the_site():
    frame = Frame({})
    assert "did not answer" in frame.status
    assert frame.find("a")[0].attributes["href"] == assignment_link(Host(), SHORT)


@pytest.mark.parametrize("marking", ["first", "best", "last"])
@pytest.mark.parametrize(("skills", "own"), [(tuple(SKILLS), 0), (("deadwood",), MOST_OWN)])
def test_the_longest_paper_fits_and_keeps_its_mark(skills, own, marking):
    dealt = an_assignment(skills=skills, count=MOST_DEALT, level=3, marking=marking)
    assignment = replace(dealt, own=tuple(dealt.questions("own")[:own]))
    chance = Random(7)
    work = HandIn.blank(assignment, "Ana", chance.randbytes(127).hex())
    for each in work.responses:
        for _ in range(MOST_ATTEMPTS - 1):
            work = work.after(each.place, any_answer(each.exercise.form, chance))
        work = work.after(each.place, each.exercise.solution) if each.place % 2 else work
    record = school_record.write(Paper(work))
    assert len(record) <= 4096
    back = school_record.read(record, assignment, "Ana", "").work
    assert [each.counted(marking) for each in back.responses] == [
        each.counted(marking) for each in work.responses
    ]


def test_a_released_record_opens():
    paper = school_record.read(SAMPLE.read_text(), SHORT, "Ilić, Ana", "u17")
    assert (school_record.score(paper), paper.work.answered, paper.closed) == ("33.33", 2, True)


def test_a_title_stays_text_in_the_package():
    title = '</title><script>"&\x01'
    link = 'https://example.org/assignment.html#v=1&title="x'
    with ZipFile(io.BytesIO(package(replace(SHORT, title=title), link))) as files:
        manifest = ElementTree.fromstring(files.read("imsmanifest.xml"))
        listed = [each.get("href") for each in manifest.iterfind(".//{*}file")]
        assert sorted(["imsmanifest.xml", *listed]) == sorted(files.namelist())
        assert {each.text for each in manifest.iterfind(".//{*}title")} == {title[:-1]}
        assert files.read("index.html").count(b"<script") == 1


def test_set_work_offers_the_package_only_where_it_can_work():
    def shared(site_url, **changes):
        teacher = Driver("set-work", Host(site_url=site_url))
        return teacher.submit(link=assignment_link(Host(), replace(SHORT, **changes)))

    (saved,) = shared("https://example.org/gin/").press("Save the SCORM package").effects
    with ZipFile(io.BytesIO(bytes(saved["bytes"]))) as files:
        assert b'href="https://example.org/gin/assignment.html#v=1' in files.read("index.html")
    assert "make it on the course's site" in shared("").text
    with_tasks = shared("https://example.org/gin/", tasks=("card-value",))
    assert "Python tasks cannot go in a package" in with_tasks.text
    assert not with_tasks.find("button", data_do='["package"]')
