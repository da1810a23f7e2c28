"""A course's own files open however they were saved."""

import subprocess
import sys
from pathlib import Path

import pytest

from ginlib.storage.files import write_whole
from ginlib.text.content import SHIPPED

PROGRAM = """
from ginlib.course.exercises.files import ids_in
from ginlib.course.python_track.tasks import task_named
print(ids_in("ours"), task_named("is-set").id)
"""
EXERCISE = '[[exercise]]\r\nid = "ours-first"\r\n'


@pytest.mark.parametrize("more", ["", "# Đorđe's 7♣"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_every_form_of_unicode_opens(encoding, more, monkeypatch):
    write_whole(Path("exercises/ours.toml"), (EXERCISE + more).encode(encoding))
    monkeypatch.setenv("GINLIB_CONTENT", str(Path.cwd()))
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=SHIPPED, text=True)
    assert said == "['ours-first'] is-set\n"
