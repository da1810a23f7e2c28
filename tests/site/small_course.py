"""A course of two pages, and the commands that an author runs on it."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
QUIZ = """# Quiz

## Values

```{code-cell} ipython3
from ginlib.widgets import Exercise
Exercise("quiz-king")
```
"""
EXERCISE = """[[exercise]]
id = "quiz-king"
kind = "count-deadwood"
cards = "3S 4S 5S 8H 8C 8D 9H TH JH KD"
"""


def write_course(root, *, released=False):
    """With today's `_config.yml`, or with the one that the first release gave its authors."""
    with zipfile.ZipFile(REPOSITORY / "tests/data/course-version-1.zip") as archive:
        config = (
            archive.read("_config.yml") if released else (REPOSITORY / "_config.yml").read_bytes()
        )
    files = {
        "_config.yml": re.sub("(?m)^languages: .*", "languages: []", config.decode()),
        "_toc.yml": "format: jb-book\nroot: index\nchapters: [{file: quiz}]\n",
        "book/index.md": "# Start\n\nSee [](quiz.md#values).\n",
        "book/quiz.md": QUIZ,
        "exercises/quiz.toml": EXERCISE,
    }
    for name, text in files.items():
        write(root / name, text)
    return root


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    write(path, text.replace(old, new))


def start(root, *command, **variables):
    return subprocess.Popen(
        [sys.executable, *map(str, command)],
        cwd=root,
        env=os.environ | {"PYTHONPATH": str(REPOSITORY), "NO_COLOR": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
    )


def ginlib(root, *arguments, **variables):
    return start(root, "-m", "ginlib", *arguments, GINLIB_CONTENT=str(root), **variables)


def jupyter_book(root, *options):
    """What `jupyter-book build . -W` says, and its exit status."""
    main = "from jupyter_book.cli.main import main; main()"
    with start(root, "-c", main, "build", ".", "-W", *options) as process:
        return process.communicate()[0], process.returncode


def read_until(process, pattern):
    """All that the process says up to the line that matches."""
    said = ""
    while not re.search(pattern, said):
        said += (line := process.stdout.readline())
        assert line, said
    return said
