"""Exports in the shapes of Moodle and Canvas. The command and the page must give one result."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.course.gradebook.graded import DATA, uploaded
from tests.present.driver import Driver
from tests.present.gradebook.test_gradebook import filled

MOODLE = uploaded({f"Pupil 0{n}_470{n}_assignsubmission_file/work.json": n for n in (1, 2)})
MOODLE_MISNAMED = uploaded({"Pupil 03_4703_assignsubmission_file/work.json": 1})
CANVAS_MISNAMED = uploaded({"07pupil_LATE_107_55501_work.json": 1})


def export(name):
    return (DATA / "rosters" / f"{name}.csv").read_bytes()


def with_marks(roster, *edits):
    """Each edit is the text before an empty cell, and its mark. The first such place takes it."""
    for before, mark in edits:
        separator = before[-1]
        old = f"{before}{separator}".encode()
        assert old in roster
        roster = roster.replace(old, f"{before}{mark}{separator}".encode(), 1)
    return roster


@pytest.fixture
def both(ginlib):
    """The command's run, and the page, on the same files."""

    def run(roster, *options, archive=MOODLE):
        Path("all.zip").write_bytes(archive)
        Path("roster").write_bytes(roster)
        done = ginlib("grade", "all.zip", "--roster", "roster", "--csv", "out.csv", *options)
        page = Driver("gradebook").upload({"all.zip": archive})
        return done, page.upload({"roster": roster}, place=-1)

    return run


def written():
    return Path("out.csv").read_bytes()


@pytest.mark.parametrize(
    ("name", "edits", "said"),
    [
        ("moodle-worksheet-feedback", [("grading,", 100)], "Locked"),
        ("moodle-worksheet-anonymous", [("grading,", 100), ("grading,", 90)], "Participant 4702"),
        ("canvas-notes-excused", [], '"N/A" stays'),
        ("canvas-split-names", [("p01,7b,", 10), ("p02,7b,", 9)], "scaled to 10"),
        ("class-called-7.1", [("7.1;", 5), ("7.1;", "4,5")], "scaled to 5"),
    ],
)
def test_only_the_marks_that_the_system_will_take_are_written_and_counted(both, name, edits, said):
    done, page = both(export(name))
    assert written() == filled(page) == with_marks(export(name), *edits)
    for text in (done.out, page.text):
        assert said in text and f"Marks to fill in: {len(edits)}." in text


def test_a_title_above_the_heading_is_passed_over_and_stays(both):
    _, page = both(export("title-row"))
    assert written() == filled(page)
    assert written().decode().splitlines() == [
        "Class:,7B,Name:,Teacher 01",
        "Student,Mark,Melds and deadwood",
        "Pupil 01,,20",
        "Pupil 02,,18",
    ]


def test_a_scale_gets_no_mark(both):
    done, page = both(export("moodle-worksheet-scale"))
    assert "on a scale" in done.err and "on a scale" in page.text
    assert not Path("out.csv").exists() and "Download the filled" not in page.text


def test_an_export_with_no_maximum_asks_for_one(both):
    roster = export("moodle-grade-export")
    done, page = both(roster)
    assert "Out of what?" in done.err and "Out of what?" in page.text
    assert "Download the filled" not in page.text
    both(roster, "--out-of", "50")
    expected = roster.replace(b"org,-", b"org,50", 1).replace(b"org,-", b"org,45", 1)
    assert written() == filled(page.submit(out_of="50")) == expected


def test_the_teacher_points_at_headings_in_another_language(both):
    roster = export("moodle-worksheet-german")
    done, page = both(roster)
    assert "2 Vollständiger Name" in done.err and "Which columns" in page.text
    both(roster, "--name-column", "2", "--column", "Bewertung")
    expected = with_marks(roster, ("abgegeben,", 100), ("abgegeben,", 90))
    assert written() == filled(page.submit(name="1").choose("Bewertung")) == expected


@pytest.mark.parametrize(
    ("archive", "name", "number", "edit"),
    [
        (MOODLE_MISNAMED, "moodle-worksheet", 4703, ("3@example.org,Submitted for grading,", 100)),
        (CANVAS_MISNAMED, "canvas-notes-excused", 107, ("+25% time,", 10)),
    ],
    ids=["Moodle", "Canvas"],
)
def test_an_upload_under_another_name_is_nobody_s_until_settled(both, archive, name, number, edit):
    done, page = both(export(name), archive=archive)
    assert written() == filled(page) == export(name)
    for text in (done.out, page.text):
        assert "Whose work is this?" in text and ("Late." in text) == (archive is CANVAS_MISNAMED)
    both(export(name), "--whose", f"{number}=uploader", archive=archive)
    page.press("Count it for the uploader")
    assert written() == filled(page) == with_marks(export(name), edit)


def test_a_workbook_comes_back_as_csv_from_the_sheet_that_is_chosen(both):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Notes on the year"])
    sheet = workbook.create_sheet("7b")
    for row in (["Name", "ID", "Note"], ["Pupil 01", 7, "- tries"], ["Pupil 02", 8, 4.5]):
        sheet.append(row)
    workbook.save(data)
    done, page = both(data.getvalue())
    assert "--sheet chooses the sheet: Sheet; 7b" in done.err
    both(data.getvalue(), "--sheet", "7b")
    assert written() == filled(page.choose("7b"))
    assert written().decode().splitlines()[1:] == ["Pupil 01,7,- tries,20", "Pupil 02,8,4.5,18"]
