"""The wheel holds the whole course and nothing else, and works away from the repository."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.metadata import Metadata

from tests.own_course import ADDRESS, make_it_ours

ROOT = Path(__file__).parents[1]
CONTENT = (
    *("book", "docs", "exercises", "tasks", "translations", "_config.yml", "_toc.yml"),
    *(".github", "pyproject.toml", "LICENSE", "LICENSE-TEXT"),
)
PACKAGING = (".gitignore", "README.md")
IGNORED = (
    "book/_build/index.html",
    "book/.ipynb_checkpoints/melds.md",
    "book/ginlib-progress/learner.json",
    "exercises/.DS_Store",
    "ginlib/__pycache__/stale.pyc",
)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the sources, with the litter that working on them leaves."""
    folder = tmp_path_factory.mktemp("project")
    litter = shutil.ignore_patterns(".*", "__pycache__", "_build", "ginlib-progress")
    for name in ("ginlib", *CONTENT, *PACKAGING):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=litter)
        elif (ROOT / name).exists():
            shutil.copy(ROOT / name, folder)
    for name in IGNORED:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("litter")
    return folder


@pytest.fixture(scope="module")
def installed(project, tmp_path_factory):
    """The wheel, built from the sdist as pip would, and unpacked."""
    dist, folder = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("site-packages")
    python("-m", "build", "--no-isolation", "--outdir", dist, project)
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def python(*args, path="", cwd=None):
    environment = os.environ | {"PYTHONPATH": str(path)}
    command = [sys.executable, *args]
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_holds_the_package_and_the_content_and_nothing_ignored(project, installed):
    sources = files_in(project) - {*IGNORED, *PACKAGING}
    expected = {
        name if name.startswith("ginlib/") else f"ginlib/_content/{name}" for name in sources
    }
    packed = {name for name in files_in(installed) if ".dist-info/" not in name}
    assert packed == expected
    assert {"ginlib/py.typed", "ginlib/_content/book/index.md"} <= packed


def test_the_wheel_names_the_command_and_both_licences(installed):
    info = next(installed.glob("*.dist-info"))
    assert "ginlib = ginlib.cli:main" in (info / "entry_points.txt").read_text()
    assert files_in(info / "licenses") == {"LICENSE", "LICENSE-TEXT"}


def test_import_needs_only_the_standard_library(installed):
    # -S hides every installed package.
    code = "import ginlib; print(ginlib.deadwood('7C 8C 9C KH'))"
    assert python("-B", "-S", "-c", code, path=installed) == "10\n"


def contents(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


@pytest.mark.slow
@pytest.mark.parametrize("maker", ["installed", "project"])
def test_a_new_course_installs_the_same_ginlib_from_its_own_folder(maker, installed, request):
    python("-B", "-m", "ginlib", "new", "ours", path=request.getfixturevalue(maker))
    again = Path("again").resolve()
    options = ("--no-index", "--no-deps", "--no-compile", "--target", again)
    python("-m", "pip", "install", "-r", "requirements.txt", *options, cwd="ours")
    assert contents(again / "ginlib") == contents(installed / "ginlib")
    assert any(again.glob("*/ginlib*"))  # the command
    ours, built = (
        Metadata.from_email(next(folder.glob("*.dist-info/METADATA")).read_bytes())
        for folder in (again, installed)
    )
    assert set(ours.requires_dist) == set(built.requires_dist)
    assert (ours.version, ours.provides_extra) == (built.version, ["lite"])


@pytest.mark.slow
def test_a_courses_notebooks_work_for_a_pupil_who_has_only_ginlib(installed):
    python("-B", "-m", "ginlib", "new", "ours", path=installed)
    make_it_ours(Path("ours"))
    pupils = Path("pupils").resolve()
    command = ("notebooks", pupils, "--language", "sr")
    python("-B", "-m", "ginlib", *command, path=installed, cwd="ours/book")
    shutil.rmtree("ours")

    # ginlib's own chapters must not replace the teacher's.
    before = contents(pupils)
    python("-B", "-m", "ginlib", "notebooks", pupils, path=installed)
    assert contents(pupils) == before

    (path,) = pupils.glob("01-*.ipynb")
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        solved = 'return sum(card.suit == "H" for card in cards)'
        cell["source"] = "".join(cell["source"]).replace("return 0", solved)
        if "outputs" in cell:
            cell["outputs"] = []  # what a notebook shows before it is run proves nothing here
    path.write_text(json.dumps(notebook))
    execute = "from nbclient.cli import main; main()"
    python("-B", "-c", execute, "--inplace", path.name, path=installed, cwd=pupils)
    cells = json.loads(path.read_bytes())["cells"]
    shown = json.dumps([cell.get("outputs") for cell in cells], ensure_ascii=False)
    assert "Koliko vrede naše karte?" in shown
    assert "daje tačan odgovor" in shown
    assert f"{ADDRESS} {installed}" in shown
    assert any("# Prebroj herčeve." in "".join(cell["source"]) for cell in cells)


@pytest.mark.slow
def test_notebooks_come_from_the_wheels_own_book(installed):
    chapter = installed / "ginlib" / "_content" / "book" / "index.md"
    chapter.write_bytes(chapter.read_bytes() + b"\n\nFrom the wheel.\n")
    python("-B", "-m", "ginlib", "notebooks", "out", path=installed)
    notebook = json.loads(Path("out/01-start-here.ipynb").read_bytes())
    assert any("From the wheel." in cell["source"] for cell in notebook["cells"])
