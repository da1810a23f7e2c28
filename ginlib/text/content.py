"""Where the course's own files are."""

import os
import re
from pathlib import Path

CONTENT_VARIABLE = "GINLIB_CONTENT"
PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = PACKAGE / "_content" if (PACKAGE / "_content").is_dir() else PACKAGE.parent
BESIDE_NOTEBOOKS = "ginlib-course"
"""The folder in which notebooks carry what they need of their course. It has no book."""

_OUR_EXTENSION = re.compile(rb"^[^#\n]*\bginlib\.site\b", re.MULTILINE)


def content_root() -> Path:
    """The folder with `_config.yml`, `_toc.yml`, `book/`, `exercises/` and `tasks/`.

    It is the one that GINLIB_CONTENT names, else the course that we are working in, else what the
    notebooks here brought with them, else ginlib's own.
    """
    if chosen := os.environ.get(CONTENT_VARIABLE):
        return Path(chosen).expanduser().resolve()
    brought = (place / BESIDE_NOTEBOOKS for place in _here_and_above())
    return enclosing_course() or next(filter(is_brought, brought), SHIPPED)


def folder(name: str) -> Path:
    return content_root() / name


def has_page(name: str) -> bool:
    """A course may be older than a page. What notebooks bring has no book, and cannot tell."""
    return not _has(content_root(), "book") or _has(folder("book"), f"{name}.md")


def enclosing_course() -> Path | None:
    """The nearest course that holds the working folder, other than ginlib's own."""
    return next((p for p in _here_and_above() if p != SHIPPED and _is_course(p)), None)


def is_brought(path: Path) -> bool:
    """Whether this is what some notebooks brought, and not a whole course of the same name."""
    return _has(path, "_config.yml") and not _has(path, "book") and path.name == BESIDE_NOTEBOOKS


def _is_course(path: Path) -> bool:
    """Jekyll and other Jupyter Books have a `_config.yml` too, but theirs does not load ginlib."""
    if not _has(path, "book"):
        return False
    try:
        config = (path / "_config.yml").read_bytes()
    except OSError:
        return False
    return bool(_OUR_EXTENSION.search(config.replace(b"\0", b"")))  # in UTF-16 too


def _has(path: Path, name: str) -> bool:
    return os.access(path / name, os.R_OK)  # unlike exists(), quiet about a folder that is closed


def _here_and_above() -> list[Path]:
    try:
        here = Path.cwd()
    except OSError:  # it was deleted
        return []
    return [here, *here.parents]
