import json
import time
from base64 import b64decode
from urllib.parse import parse_qsl

import pytest

from ginlib.course.classroom.hand_in import write_hand_in
from ginlib.languages.language import use_language
from ginlib.present.classroom.links import linked_question
from ginlib.present.core.presenter import Host
from ginlib.present.gradebook import opened as gradebook
from ginlib.present.gradebook import parts
from ginlib.storage.store import FolderStore
from tests.course.classroom.simulated import an_assignment, simulated
from tests.course.gradebook.graded import SAMPLES, edited, zipped
from tests.present.driver import Driver, text_of


def opened(files=SAMPLES):
    return Driver("gradebook").upload(files)


def saved(page, label):
    (file,) = [each for each in page.press(label).effects if each["kind"] == "download"]
    return file["text"]


def filled(page):
    """The roster's bytes. One that is not UTF-8 comes by a link."""
    for link in page.find("a"):
        if "download" in link.attributes:
            return b64decode(link.attributes["href"].partition(",")[2])
    return saved(page, "Download the filled").encode()


def test_the_table_shows_skills_and_keeps_unanswered_apart_from_wrong():
    page = opened()
    assert "Pupil Right Melds Deadwood Pupil 01 (p01) 20 of 20 10 of 10 10 of 10" in page.text
    page.press("Pupil 05")
    assert "Unanswered: 6." in page.text and "Question 20: unanswered" in page.text
    assert "Likely mix-up: A pair taken for a meld" in page.text
    assert {link.attributes.get("target") for link in page.find("a")} == {"_blank"}
    assert "6 hand-ins" in page.press("Back to the class").status


def test_the_commonest_mistake_comes_first_with_an_example_for_the_projector():
    page = opened()
    assert text_of(page.find("li")[0]).startswith("The ace played high2 of 6 pupils")
    (link,) = page.press("The ace played high").find("a")
    fragment = link.attributes["href"].partition("projector.html#")[2]
    exercise, answer = linked_question(Host(link=dict(parse_qsl(fragment))))
    assert exercise.check(answer).misconception.slug == "ace-high"


def test_codes_are_pasted_and_a_foreign_text_is_listed():
    page = Driver("gradebook").submit(codes="Hello")
    assert "No hand-in was found" in page.status and "Pasted text 1 was not marked" in page.text
    page.submit(codes=SAMPLES["Pupil 06.txt"].decode()).press("Clear this list")
    assert "1 hand-in" in page.status and "not marked" not in page.text


def test_many_hand_ins_are_marked_a_few_at_a_time_and_shown_in_pages(monkeypatch):
    monkeypatch.setattr(gradebook, "AT_ONCE", 4)
    monkeypatch.setattr(parts, "PAGE", 4)
    page = opened({"class.zip": zipped(SAMPLES)})
    assert page.status == "Marking: 2 to go."
    page.use(page.find(data_after="0")[0])
    assert "Pupil 04" in page.text and "Pupil 06" not in page.text
    assert "Pupil 06" in page.choose("5 to 6").text
    assert "2 hand-ins unread" in opened().press("Stop").status


def test_the_teacher_settles_saves_reopens_and_adds_late_work():
    page = opened({"a": edited(1), "b": edited(2, name="Pupil 01", time="2026-03-03")})
    assert "The same name" in page.text
    page.press("They are one pupil").press("Count only this one")
    assert "1 hand-in" in page.status
    page.press("Count it again").press("Ask again who is who").press("They are different pupils")
    page.use(page.find("input", type="checkbox")[0], True)
    assert "Dropped questions: 1." in page.status
    assert "may not be saved" in page.press("Close it").status
    file = saved(page, "Save it first").encode()
    assert "Pupil 01" not in page.press("Close it anyway").text
    page.upload({"late": edited(4), "saved.json": file})
    assert "3 hand-ins, marked out of 19" in page.status and "to settle" not in page.text
    page.choose("European Excel (semicolons)")
    assert "Pupil 01;p01;19;0;0;19" in saved(page, "Download the marks")


def test_another_assignment_is_kept_apart_until_it_is_chosen():
    other = json.loads(edited(4))["assignment"] | {"id": "b2", "title": "Other"}
    page = opened({"a": edited(1), "b": edited(2), "c": edited(4, assignment=other)})
    assert 'another assignment, "Other"' in page.text and "Count it with" not in page.text
    assert page.press("Switch to 1 hand-in").status.startswith("Other: 1 hand-in")


def test_a_spelling_gets_its_mark_only_when_the_teacher_says_so():
    page = opened({"a": edited(1, name="Djordje Ilic")})
    page.upload({"7b.csv": "Name\nĐorđe Ilić\nPupil 09".encode("windows-1250")}, place=-1)
    assert filled(page).decode("cp1250").endswith("Đorđe Ilić,\nPupil 09,")
    page.press("It is Đorđe Ilić")
    assert filled(page).decode("cp1250").endswith("Đorđe Ilić,20\nPupil 09,")
    page.press("Change").submit(
        row=page.find("select", name="row")[0].children[1].attributes["value"]
    )
    assert filled(page).decode("cp1250").endswith("Đorđe Ilić,\nPupil 09,20")
    assert "no pupils" in page.upload({"x.csv": b"x"}, place=-1).status
    assert "Marks to fill in: 1." in page.text


def test_the_gradebook_outlives_its_widget_and_is_never_stored():
    page = opened()
    assert "6 hand-ins" in Driver("gradebook", page.host).status
    assert page.host.store.keys() == []
    assert "Pupil" not in Driver("gradebook").text


def test_one_topic_has_no_column_and_a_resubmission_is_no_other_pupil():
    works = {str(n): simulated(an_assignment(count=2), "Ana", answers=n) for n in (1, 2)}
    page = opened({name: write_hand_in(work).encode() for name, work in works.items()})
    assert "Pupil Right Ana" in page.text
    assert "more than once" in page.text and "different pupils" not in page.text


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize(
    ("zone", "moment", "shown"),
    [
        ("CET-1", "2026-03-02T09:30", "2026-03-02 10:30,"),
        ("UTC0", "2026-03-02T09:30", "2026-03-02 09:30 UTC,"),
        ("CET-1", "9999-12-31T23:30", "9999-12-31 23:30 UTC,"),
    ],
)
def test_the_page_shows_the_teacher_s_time_and_the_csv_utc(request, zone, moment, shown):
    request.addfinalizer(time.tzset)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        page = opened({"a": edited(1, time=moment)})
        assert f",{moment.replace('T', ' ')}," in saved(page, "Download the marks")
        assert f"Handed in {shown}" in page.press("Pupil 01").text


def test_a_serbian_teacher_gets_semicolons_without_asking(request):
    request.addfinalizer(lambda: use_language("en"))
    use_language("sr")
    assert "Pupil 01;p01;20;" in saved(opened(), "Preuzmi rezultate")


def asks_before_leaving(page):
    return bool(page.find(data_unsaved=""))


def test_only_the_teacher_s_word_shows_that_a_download_is_saved():
    assert not asks_before_leaving(Driver("gradebook"))
    page = opened()
    assert asks_before_leaving(page.press("Pupil 01")) and "no copy" in page.press("Back to").text
    assert asks_before_leaving(page.press("Save the gradebook"))
    assert "may not be saved" in page.press("Close it").status
    assert not asks_before_leaving(page.press("Keep it open").press("I have the gradebook's file"))
    assert page.press("Close it").status == "The gradebook is closed."


def test_a_change_after_the_download_is_not_in_that_file():
    page = opened().press("Save the gradebook")
    (have_file,) = page.find("button", data_do='["have_file"]')
    page.use(page.find("input", type="checkbox")[0], True)
    assert "I have the" not in page.text and asks_before_leaving(page.use(have_file))


def test_a_reopened_gradebook_is_saved_until_it_changes():
    file = {"saved.json": saved(opened({"a": edited(1)}), "Save the gradebook").encode()}
    assert not asks_before_leaving(opened(file))
    assert asks_before_leaving(opened(file).upload({"late": edited(2)}))
    assert asks_before_leaving(opened(file | {"late": edited(2)}))


def test_a_notebook_says_that_the_gradebook_lasts_as_long_as_its_kernel(tmp_path):
    page = Driver("gradebook", Host(FolderStore(tmp_path))).upload(SAMPLES)
    assert "kernel stops" in page.text and list(tmp_path.iterdir()) == []


def test_a_roster_is_read_again_in_the_encoding_that_the_teacher_chooses():
    page = opened({"a": edited(1, name="Žana Šarić")})
    page.upload({"7b.csv": "Učenik\nŽana Šarić".encode("latin2")}, place=-1)
    assert "7b.csv is not Unicode, and was read as windows-125" in page.text
    assert "Which columns" in page.choose("Cyrillic (windows-1251)").text
    assert "Marks to fill in: 1." in page.choose("Central European (iso-8859-2)").text
    assert filled(page).decode("latin2").endswith("Žana Šarić,20")


def test_a_hand_in_that_was_saved_again_in_a_code_page_can_be_read_in_another():
    text = json.dumps(json.loads(edited(1, name="Žana Šarić")), ensure_ascii=False)
    page = opened({"work.json": text.encode("latin2")})
    assert "work.json is not Unicode" in page.text and "Žana Šarić" not in page.text
    page.choose("Central European (iso-8859-2)")
    assert "1 hand-in" in page.status and "Žana Šarić (p01) 20 of 20" in page.text
