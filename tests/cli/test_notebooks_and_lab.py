import socket
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def small_book(tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "index.md").write_text("# Start")
    (tmp_path / "_toc.yml").write_text("root: index")
    monkeypatch.setenv("GINLIB_CONTENT", str(tmp_path))
    return tmp_path / "book" / "index.md"


def test_notebooks_says_what_it_did(ginlib, small_book):
    assert "Wrote 1 notebook." in ginlib("notebooks", "a/b").out
    small_book.write_text("# Start again")
    assert "Refreshed 1 notebook." in ginlib("notebooks", "a/b").out
    Path("a/b/01-start-here.ipynb").write_text("mine")
    assert "beside it: 01-start-here-new.ipynb" in ginlib("notebooks", "a/b").out


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/inside"])
def test_a_folder_that_cannot_be_written_is_named(ginlib, folder):
    Path("notes.txt").write_text("mine")
    done = ginlib("notebooks", folder)
    assert done.status == 2
    assert f'"{folder}"' in done.err
    assert Path("notes.txt").read_text() == "mine"


def test_lab_refuses_a_busy_port_before_writing_anything(ginlib):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = ginlib("lab", "--port", port)
    assert done.status == 2
    assert f"Port {port} is in use" in done.err
    assert list(Path().iterdir()) == []


def test_lab_finds_the_same_notebooks_from_beside_or_inside_them(ginlib, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "ginlib.site.notebooks.lab.launch",
        lambda folder, first, **_: opened.append(folder.resolve() / first),
    )
    first = Path("ginlib-notebooks/01-start-here.ipynb").resolve()
    ginlib("lab", "--port", 0)
    monkeypatch.chdir(first.parent)
    ginlib("lab", "--port", 0)
    assert opened == [first, first]
