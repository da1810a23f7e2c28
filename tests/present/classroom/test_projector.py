from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.present.classroom import links
from ginlib.present.core.presenter import Host
from tests.course.classroom.simulated import an_assignment
from tests.present.driver import Driver

HOST = Host(site_url="https://example.org/gin/")
CORNER = Exercise({"id": "corner", "kind": "is-meld", "cards": "QH KH AH"})


def opened(link):
    return Driver("projector", Host(site_url=HOST.site_url, link=links.pasted(link).link))


def test_each_answer_waits_for_the_reveal():
    room = Driver("projector").submit(skill="layoffs")
    for onward in ["Next question"] * 9 + ["Finish"]:
        assert "Answer:" not in room.text
        assert "Answer:" in room.press("Reveal").status
        room.press(onward)
    assert "What shall the class see?" in room.text


def test_a_link_shows_a_common_mistake_and_the_reveal_names_it():
    link = links.projector_link(HOST, CORNER, Answer(choice="run"))
    for room in (opened(link), Driver("projector").submit(link=f"{link}. Thanks")):
        assert "Is that right?" in room.status and "mix-up" not in room.text
        assert room.press("Reveal").status.startswith("Not right:")
        assert room.find("a", href=f"{HOST.site_url}melds.html#why-ace-high")
    assert "cut short" in opened(link[:-9]).status


def test_an_assignment_opens_on_its_qr_code_and_gives_away_no_pupils_hand():
    work = an_assignment(skills=("deadwood",), count=3)
    room = opened(links.assignment_link(HOST, work, "projector"))
    assert room.find(class_="gin-qr")
    assert room.press("Next question").press("Back").find(class_="gin-qr")
    shown = {each.id for each in room.presenter.slides}
    assert len(shown) == 3 and not shown & {each.id for each in work.questions("projector")}


def test_a_link_does_not_come_back_once_another_topic_is_wanted():
    room = opened(links.projector_link(HOST, CORNER)).press("Reveal")
    assert {"kind": "forget link"} not in room.effects
    assert {"kind": "forget link"} in room.press("Choose a topic").effects


def test_the_room_is_told_that_none_may_be_the_answer_and_that_a_question_is_everybody_s():
    none = Exercise({"id": "none", "kind": "find-meld", "cards": "5S 4D 6C 4S 7C"})
    room = opened(links.assignment_link(HOST, an_assignment(count=1, own=(none,)), "projector"))
    assert "everybody's" not in room.press("Next question").status
    room.press("Reveal").press("Next question")
    assert f"Or: {none.form.nothing}" in room.status and "everybody's" in room.status


def test_back_first_hides_the_answer():
    room = Driver("projector").submit(skill="melds").press("Reveal").press("Next question")
    assert "2 of 10" in room.press("Reveal").press("Back").text and "Answer:" not in room.text
    assert "1 of 10" in room.press("Back").text
