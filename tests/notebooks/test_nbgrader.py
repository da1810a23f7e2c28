"""The manual's test cell, through real nbgrader."""

import csv
import os
import re
import subprocess
import sys

import nbformat
import pytest

from ginlib.course.python_track.tasks import TASKS
from run import ROOT, VENV

MANUAL = (ROOT / "docs" / "python-track.md").read_text("utf-8")
TEST_CELL = re.search(r"## With an autograder.*?```python\n(.*?)```", MANUAL, re.S)[1]
TASK = TASKS["is-set"]


def cell(source, id, **kind):
    said = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": said | {"grade_id": id} | kind})


def save(notebook, folder):
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "sets.ipynb")


@pytest.mark.slow
def test_nbgrader_gives_the_points_only_for_code_that_passes(tmp_path):
    def nbgrader(*args):
        path = os.pathsep.join(map(str, [VENV / "nbgrader", ROOT]))
        command = [sys.executable, "-m", "nbgrader", *args]
        environment = os.environ | {"PYTHONPATH": path}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    cells = [
        cell(TASK.solution, "answer", solution=True),
        cell(TEST_CELL, "check", grade=True, locked=True, points=5),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    save(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "source" / "melds")
    nbgrader("generate_assignment", "melds")
    for pupil, code in {"right": TASK.solution, "wrong": TASK.starter}.items():
        notebook = nbformat.read(tmp_path / "release" / "melds" / "sets.ipynb", 4)
        notebook.cells[0].source = code
        save(notebook, tmp_path / "submitted" / pupil / "melds")
    nbgrader("autograde", "melds")
    nbgrader("export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8").splitlines())
    assert {row["student_id"]: float(row["score"]) for row in rows} == {"right": 5, "wrong": 0}
