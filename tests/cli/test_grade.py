import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.course.gradebook.graded import DATA, SAMPLES, edited, zipped
from tests.present.gradebook.test_python_tasks import RIGHT, hand_ins


@pytest.fixture(autouse=True)
def folder():
    shutil.copytree(DATA / "hand-ins", "class/7b")
    shutil.copy(DATA / "gradebooks" / "version-1.json", "old.json")
    Path("roster.csv").write_text("Name;ID\nPupil 01;p01\nPupil 2;\nPupil 77;p77\n")


def test_a_folder_and_a_zip_are_graded_and_a_foreign_file_is_listed(ginlib):
    Path("lms.zip").write_bytes(zipped(SAMPLES | {"notes.txt": "Hello"}))
    done = ginlib("grade", "class", "lms.zip", "--csv", "marks.csv", "--semicolon")
    assert done.status == 0
    assert "6 hand-ins, marked out of 20" in done.out and "6 repeated" in done.out
    assert "The ace played high: 2 of 6 pupils" in done.out
    assert done.err.startswith("lms.zip/notes.txt was not marked")
    assert b"\r\nPupil 01;p01;20;0;0;20;" in Path("marks.csv").read_bytes()


def test_a_roster_is_filled_and_a_near_name_is_only_suggested(ginlib):
    done = ginlib("grade", "class", "--roster", "roster.csv", "--csv", "filled.csv", "--drop", 1)
    assert "Not matched: Pupil 02 (p02). It may be: Pupil 2" in done.out
    assert Path("filled.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "Pupil 01;p01;19",
        "Pupil 2;;",
        "Pupil 77;p77;",
    ]


def test_a_saved_gradebook_takes_late_work(ginlib):
    ginlib("grade", "class/7b/Pupil 01.json", "--drop", 2, "--save", "saved.json")
    Path("again.json").write_bytes(edited(2, name="Pupil 01", pupil_id="p01", time="2026-03-03"))
    both = ginlib("grade", "saved.json", "again.json").out
    assert "2 hand-ins, marked out of 19" in both and "Add --latest" in both
    assert "1 hand-in, marked" in ginlib("grade", "saved.json", "again.json", "--latest").out


def test_marks_may_be_written_again_among_the_hand_ins(ginlib):
    runs = [ginlib("grade", "class", "--csv", "class/marks.csv") for _ in range(2)]
    assert runs[0] == runs[1] and runs[0].status == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["class", "--csv", "class/7b/Pupil 06.txt"], "one of the files given"),
        (["class", "--roster", "roster.csv", "--csv", "class/../roster.csv"], "one of the files"),
        (["class", "--csv", "out", "--save", "out"], "one of the files given"),
        (["class/7b/Pupil 02.json", "--csv", "class/7b/Pupil 01.json"], "is a hand-in"),
        (["class", "--csv", "old.json"], "is a saved gradebook"),
        (["class", "--roster", "roster.csv", "--csv", "out.xlsx"], "not a workbook"),
        (["class", "--roster", "roster.csv", "--out-of", "none"], "a number above 0"),
        (["class", "--roster", "roster.csv", "--name-column", "9"], "1 Name; 2 ID"),
        (["class", "--out-of", "10"], "needs --roster"),
        (["class", "--whose", "4703=uploader"], "Cannot use --whose"),
        (["class", "--encoding", "zip"], 'no encoding called "zip"'),
        (["class", "missing"], "missing"),
        (["roster.csv"], "No hand-in was found"),
        (["class", "--drop", "21"], "1 to 20"),
        (["class", "--assignment", "x"], "sample1"),
        (["class", "--roster", "class/7b/Pupil 06.txt"], "no pupils"),
    ],
)
def test_bad_input_is_explained_and_no_file_is_touched(ginlib, args, cause):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before, done = files(), ginlib("grade", *args)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert files() == before


def test_a_name_cannot_act_on_the_terminal(ginlib):
    Path("odd.json").write_bytes(edited(1, name="\x1b[2JPupil\n01"))
    assert " [2JPupil 01 (p01)" in ginlib("grade", "odd.json").out


@pytest.mark.parametrize("option", ["--save", "--csv"])
def test_a_full_disk_leaves_the_earlier_file_whole(ginlib, option):
    resource = pytest.importorskip("resource")
    ginlib("grade", "class/7b/Pupil 01.json", option, "out")
    before, files = Path("out").read_bytes(), sorted(Path().iterdir())
    done = subprocess.run(
        [sys.executable, "-B", "-m", "ginlib", "grade", "class", option, "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and '"out": File too large' in done.stderr
    assert (Path("out").read_bytes(), sorted(Path().iterdir())) == (before, files)


def test_a_guessed_encoding_is_named_and_another_can_be_given(ginlib):
    Path("roster.csv").write_bytes("Name;ID\nŽana Šarić;p01".encode("latin2"))
    args = "grade", "class", "--roster", "roster.csv", "--csv", "filled.csv"
    assert "roster.csv is not Unicode, and was read as windows-125" in ginlib(*args).out
    assert "read as iso-8859-2" in ginlib(*args, "--encoding", "Latin2").out
    assert "Žana Šarić;p01" in Path("filled.csv").read_text("latin2")


def test_code_is_never_run_and_no_mark_that_needs_it_is_filled(ginlib):
    Path("code.zip").write_bytes(zipped(hand_ins(Ana=f"open('ran', 'w')\n{RIGHT}", Bo="")))
    Path("roster.csv").write_text("Name\nAna\nBo")
    done = ginlib("grade", "code.zip", "--roster", "roster.csv", "--csv", "filled.csv")
    assert "unchecked: claims a pass" in done.out and "never run here" in done.out
    assert Path("filled.csv").read_text() == "Name,Melds\nAna,\nBo,2" and not Path("ran").exists()
