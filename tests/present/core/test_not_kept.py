"""Work that is in no backup has its own way out, on the screen that gives the warning."""

import pytest

from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.present.classroom.test_assignment import sums
from tests.present.driver import Driver, text_of


@pytest.fixture
def host(tmp_path):
    (tmp_path / "file").write_text("")
    return Host(FolderStore(tmp_path / "file" / "progress"), "https://example.org/gin/")


def check(driver, advice, *buttons):
    warning = " ".join(
        text_of(n) for n in driver.find() if "gin-trouble" in n.attributes.get("class", "")
    )
    assert advice in warning
    assert "backup" not in driver.text
    for button in buttons:
        assert any(text_of(each).startswith(button) for each in driver.find("button"))


def test_the_score_sheet(host):
    sheet = Driver("score-keeper", host).press("Nobody").submit(deadwood0="")
    check(sheet, "save it as a file", "Save this game as a file")


def test_house_rules(host):
    check(Driver("house-rules", host).choose("Modern"), "Copy the link, or print", "Copy", "Print")


def test_set_work(host):
    teacher = Driver("set-work", host).press("Melds")
    check(teacher, "Make the link", "Make the link")
    check(teacher.press("Make the link"), "link or file", "Copy the link", "Save as a file")


def test_an_assignment(host):
    pupil = sums("last", host.store).submit(number="12")
    check(pupil, "Hand in before", "Hand in")
    check(pupil.press("Hand in"), "the file or the code", "Copy the code", "Save the file")
