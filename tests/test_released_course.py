"""A course folder copied from a release still runs, hidden cells and all."""

import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "data" / "course-version-1.zip"
RUN_ALL = "from ginlib.chapters import evaluate, pages; print(len([evaluate(p) for p in pages()]))"
SHOWN_IN_THE_MANUAL = """
    course.answers:Answer course.drills:generate course.exercise:Exercise
    course.classroom.assignment:read_assignment course.classroom.hand_in:write_hand_in
    course.classroom.codes:write_code present.classroom_links:assignment_link
    play.analysis:analyse play.position:position play.record:read_record
    play.autoplay:play_match rules.referee:why_illegal widgets.language:use_language
    site.extension:setup
"""


def test_every_released_chapter_runs(tmp_path, monkeypatch):
    with zipfile.ZipFile(RELEASED) as archive:
        archive.extractall(tmp_path)
    monkeypatch.setenv("GINLIB_CONTENT", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", RUN_ALL], capture_output=True, text=True)
    assert (done.stderr, done.stdout.strip()) == ("", "34")


@pytest.mark.parametrize("name", SHOWN_IN_THE_MANUAL.split())
def test_a_released_import_still_works(name):
    module, _, member = name.partition(":")
    assert callable(getattr(import_module(f"ginlib.{module}"), member))
