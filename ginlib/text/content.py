"""Where the course's own files are."""

import os
from pathlib import Path

CONTENT_VARIABLE = "GINLIB_CONTENT"
PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = PACKAGE / "_content" if (PACKAGE / "_content").is_dir() else PACKAGE.parent


def content_root() -> Path:
    """The folder with `_config.yml`, `_toc.yml`, `book/` and `exercises/`.

    It is the one that GINLIB_CONTENT names, else the wheel's copy, else the repository.
    """
    if chosen := os.environ.get(CONTENT_VARIABLE):
        return Path(chosen).expanduser().resolve()
    return SHIPPED


def folder(name: str) -> Path:
    return content_root() / name
