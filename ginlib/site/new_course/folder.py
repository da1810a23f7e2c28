"""The files of a new course, and writing them over nothing."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from ginlib.settings import BookError
from ginlib.site.new_course.wheel import LICENCES, shipped, wheel

WORKFLOW = ".github/workflows/pages.yml"
_COURSE = ("_config.yml", "_toc.yml", "book", "exercises", "tasks", "docs")
# The library's and the theme's words stay ginlib's, so that an upgrade brings their translations.
_OWN_WORDS = re.compile(r"translations/[^/]+/(language\.toml|(book|exercises|tasks)/.*)")
_MAY_EXIST = ("README.md", ".gitignore", *LICENCES)  # as in a repository just made on GitHub
_IGNORED = """\
.venv/
__pycache__/
.ipynb_checkpoints/
.DS_Store
_build/
/ginlib-notebooks/
ginlib-progress/
"""
_REQUIREMENTS = """\
# ginlib is not on PyPI, where its name may be a stranger's. Install it only by its path.
./{wheel}[lite]
# Add below whatever your chapters or Sphinx extensions import.
"""


def files() -> dict[str, bytes]:
    name, packed = wheel()
    found = shipped(*_COURSE, *LICENCES, WORKFLOW)
    found |= {
        name: data for name, data in shipped("translations").items() if _OWN_WORDS.match(name)
    }
    return found | {
        WORKFLOW: found[WORKFLOW].replace(b' -e ".[lite]"', b""),  # that is for a checkout
        f"vendor/{name}": packed,
        "requirements.txt": _REQUIREMENTS.format(wheel=f"vendor/{name}").encode(),
        ".gitignore": _IGNORED.encode(),
        "README.md": Path(__file__).with_name("README.md").read_bytes(),
    }


def write(folder: Path) -> list[str]:
    """Write all of the course or none of it. Gives the folder's own files that were kept."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise BookError(f'"{folder}" is not a folder. Name a new folder for the course.')
    wanted = files()
    tops = {name if name == WORKFLOW else name.partition("/")[0] for name in wanted}
    there = sorted(name for name in tops if os.path.lexists(folder / name))
    if in_the_way := [name for name in there if name not in _MAY_EXIST]:
        raise BookError(
            f'"{folder}" already has {", ".join(in_the_way)}, so nothing was written. '
            "Name a new folder for the course."
        )
    with ExitStack() as undo:
        for name, data in wanted.items():
            if name not in there:
                _create(folder / name, data, undo)
        undo.pop_all()
    return there


def _create(path: Path, data: bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(parent.rmdir)
    with path.open("xb") as file:
        undo.callback(path.unlink)
        file.write(data)
