"""Which course is in use."""

import os
from pathlib import Path

import pytest

from ginlib.cli import hand, main
from ginlib.text.content import SHIPPED, content_root

OURS = (SHIPPED / "_config.yml").read_text(encoding="utf-8")


def course(name, config=OURS, encoding="utf-8"):
    (Path(name) / "book" / "deep").mkdir(parents=True)
    (Path(name) / "_toc.yml").write_text("root: index\n")
    (Path(name) / "_config.yml").write_text(config, encoding)
    return Path(name).resolve()


def brought(notebooks):
    folder = Path(notebooks, "ginlib-course")
    folder.mkdir(parents=True)
    (folder / "_config.yml").write_text("title: Ours\n")
    return folder.resolve()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("place", [".", "book/deep"])
def test_a_course_is_used_in_its_folder_and_below(place, encoding):
    ours = course("ours", encoding=encoding)
    assert content_root() == SHIPPED
    os.chdir(ours / place)
    assert content_root() == ours


def test_the_variable_wins(monkeypatch):
    other = course("other")
    os.chdir(course("ours"))
    monkeypatch.setenv("GINLIB_CONTENT", str(other))
    assert content_root() == other


@pytest.mark.parametrize(
    "config",
    [
        "title: My blog about ginlib\ntheme: minima\n",
        "title: Optics\nsphinx:\n  extra_extensions: [sphinx_proof]  # not ginlib.site.extension\n",
        "{{ not: yaml",
    ],
)
def test_another_kind_of_site_is_no_course(config):
    os.chdir(course("blog", config))
    assert content_root() == SHIPPED
    ours = course("ours")
    os.chdir(course("ours/blog", config))
    assert content_root() == ours


def test_notebooks_use_what_they_brought():
    files = brought("notebooks")
    Path("notebooks/mine").mkdir()
    os.chdir("notebooks/mine")
    assert content_root() == files


def test_an_authors_notebooks_use_the_course_itself():
    ours = course("ours")
    os.chdir(brought("ours/notebooks").parent)
    assert content_root() == ours


def test_a_teachers_notebooks_may_be_put_into_a_checkout(monkeypatch):
    monkeypatch.setattr("ginlib.text.content.SHIPPED", course("checkout"))
    files = brought("checkout/notebooks")
    os.chdir(files.parent)
    assert content_root() == files


def test_a_whole_course_of_that_name_is_not_used_from_outside():
    course("ginlib-course")
    assert content_root() == SHIPPED


def test_a_working_folder_that_was_deleted_is_no_fault():
    Path.cwd().rmdir()
    assert content_root() == SHIPPED


def test_a_command_keeps_its_course_when_it_moves(monkeypatch, tmp_path):
    ours, used = course("ours"), []
    os.chdir(ours)
    monkeypatch.setattr(hand, "run", lambda _: (os.chdir(tmp_path), used.append(content_root())))
    assert main(["hand", "7C"]) == 0
    assert (used, content_root()) == ([ours], SHIPPED)


def test_a_command_that_needs_the_book_says_that_notebooks_have_none(capsys):
    os.chdir(brought("notebooks").parent)
    assert main(["translate", "sr", "check"]) == 2
    assert "came without their book" in capsys.readouterr().err
