"""run.py, on a scratch copy of itself. Nothing here reaches a package registry."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.hosting import lacking

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    for name in ("requirements.txt", "requirements-dev.txt", "pyproject.toml"):
        (folder / name).write_text("")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return folder


@pytest.fixture
def script(project):
    """The script's own globals, so that a test can replace one."""
    return runpy.run_path(str(project / "run.py"))["main"].__globals__


def test_venv_is_mended_then_reused_until_the_requirements_change(project, monkeypatch):
    (project / "ginlib.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    monkeypatch.setenv("PYTHONPATH", str(project))

    def run(*args):
        command = [sys.executable, project / "run.py", *args]
        return subprocess.run(command, capture_output=True, text=True)

    (project / ".venv" / "bin").mkdir(parents=True)
    (project / ".venv" / "bin" / "python").write_text("left by an interrupted run")
    first = run()
    assert (first.returncode, first.stdout) == (7, "serve\n")
    assert "Installing requirements.txt" in first.stderr

    second = run("hand", "7C 8C")
    assert (second.stdout, second.stderr) == ("hand 7C 8C\n", "")

    (project / "requirements.txt").write_text("./no-such-package")
    failed = run()
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "no-such-package" in failed.stderr
    assert "pip could not install requirements.txt" in failed.stderr
    assert "Making .venv" not in failed.stderr
    assert "pip could not install" in run().stderr, "a failed install must not count as done"


def test_options_alone_go_to_serve(script):
    assert script["with_command"](["--port", "9000"]) == ["serve", "--port", "9000"]


def test_old_python_is_told_what_it_needs(script, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 6))
        assert script["main"]([]) == 2
    assert "needs Python 3.11 or later, and this is 3.9" in capsys.readouterr().err


def test_missing_venv_module_names_the_package_to_add(script, project, monkeypatch, capsys):
    # What Debian's Python says without python3-venv.
    (project / "venv.py").write_text("raise SystemExit('ensurepip is not available')")
    monkeypatch.setenv("PYTHONPATH", str(project))
    assert script["main"]([]) == 2
    assert "sudo apt install python3." in capsys.readouterr().err


def test_a_failed_check_fails_the_run_and_the_rest_still_run(script, project, capsys):
    checks = {
        "first": [sys.executable, "-c", "raise SystemExit(1)"],
        "second": [sys.executable, "-c", "open('ran', 'w').close()"],
    }
    assert script["run_checks"](checks) == 1
    assert (project / "ran").exists()
    assert "Failed: first." in capsys.readouterr().err


def test_node_is_asked_for_where_it_cannot_be_installed(script, project, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(project))
    script.update(PYTHON=sys.executable, succeeds=lambda *command: False)
    with pytest.raises(script["SetupError"], match=r"nodejs\.org"):
        script["install_node"]()


@pytest.mark.parametrize(("ci", "status", "said"), [("", 0, "Skipped: "), ("true", 2, "In CI")])
def test_an_engine_that_cannot_be_installed_is_skipped_outside_ci_only(
    script, project, monkeypatch, capsys, ci, status, said
):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", os.fspath(project))
    script.update(install=lambda files: None, prepare_checks=lambda: None, CHECKS={})
    script.update(install_nbgrader=lambda: None, succeeds=lambda *command: False)
    assert script["main"](["test"]) == status
    last = capsys.readouterr().err.splitlines()[-1]
    assert last.startswith(said) and "webkit2gtk-driver" in last
    with pytest.raises(pytest.fail.Exception if ci else pytest.skip.Exception):
        lacking("webkit2gtk-driver")


def test_lock_file_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    assert "node_modules/eslint" in packages
    assert [name for name, package in packages.items() if "resolved" in package] == []
