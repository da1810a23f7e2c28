import errno
import os
import re
from pathlib import Path

import pytest
import yaml

from ginlib.chapters import pages
from ginlib.cli import main, parsers
from ginlib.site.new_course import folder
from ginlib.text.content import SHIPPED, content_root

WORKFLOW = ".github/workflows/pages.yml"


def contents(place):
    return {path: path.is_file() and path.read_bytes() for path in Path(place).rglob("*")}


def test_a_new_course_is_the_whole_book_and_commands_inside_it_use_it():
    names = [page.name for page in pages()]
    assert main(["new", "a/naš kurs"]) == 0
    ours = Path("a/naš kurs").resolve()
    os.chdir(ours / "book")
    assert content_root() == ours
    assert [page.name for page in pages()] == names
    assert (ours / "tasks" / "is-set.toml").is_file()
    for page in (ours / "README.md", ours / "docs" / "your-course.md"):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).is_file()


@pytest.mark.slow
def test_a_new_courses_translation_is_complete_and_leaves_the_librarys_to_ginlib():
    main(["new", "."])
    assert main(["translate", "sr", "update"]) == 0
    kept = {path.name for path in Path("translations/sr").iterdir()}
    assert kept == {"book", "exercises", "tasks", "language.toml"}
    assert main(["translate", "sr", "check"]) == 0


@pytest.mark.parametrize("name", ["_config.yml", "book/notes.txt", WORKFLOW, "requirements.txt"])
def test_nothing_is_written_where_something_is_in_the_way(name, capsys):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("mine")
    before = contents(".")
    assert main(["new", "."]) == 2
    assert f"already has {name.removesuffix('/notes.txt')}," in capsys.readouterr().err
    assert contents(".") == before


def test_a_file_is_no_folder(capsys):
    Path("ours").write_text("mine")
    assert main(["new", "ours"]) == 2
    assert "is not a folder" in capsys.readouterr().err


def test_a_fresh_repository_keeps_its_own_files(capsys):
    Path(".git").mkdir()
    Path("README.md").write_text("mine")
    assert main(["new", "."]) == 0
    assert "Kept your README.md." in capsys.readouterr().out
    assert (Path("README.md").read_text(), Path("_toc.yml").is_file()) == ("mine", True)


def test_a_full_disk_leaves_nothing_behind(monkeypatch):
    create = folder._create

    def until_full(path, *rest):
        create(path, *rest)
        if path.name == "melds.toml":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(folder, "_create", until_full)
    assert main(["new", "a/ours"]) == 2
    assert contents(".") == {}


def commands(course):
    steps = yaml.safe_load((course / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    return [step["run"] for step in steps if "run" in step]


def test_the_workflows_install_ginlib_by_its_path_with_the_extra_that_they_build_with():
    main(["new", "."])
    install, build = commands(Path())
    assert install == "pip install -r requirements.txt"
    (line,) = re.findall(r"(?m)^[^#\n].*", Path("requirements.txt").read_text())
    assert Path(re.fullmatch(r"(\./vendor/.*\.whl)\[lite\]", line)[1]).is_file()
    assert commands(SHIPPED) == [f'{install} -e ".[lite]"', build]
    assert parsers()[1]["build"].parse_args(build.split()[2:]).lite
