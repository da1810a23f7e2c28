"""The files that a build reads, and hashes that tell whether they have changed."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ginlib.languages.language import folders
from ginlib.settings import BookError, read_text, read_yaml
from ginlib.site.output import digest
from ginlib.text.content import PACKAGE

CONFIG = "_config.yml"
TOC = "_toc.yml"
_FOLDERS = ("book", "exercises", "tasks", "_static", "_templates")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def places(root: Path) -> list[Path]:
    """Files and folders, of which some may not exist."""
    config = read_yaml(root / CONFIG)
    named = listed(config.get("logo")) + listed(config.get("bibtex_bibfiles"))
    for module, folder in section(config, "sphinx", "local_extensions").items():
        package = f"{folder}/{str(module).partition('.')[0]}"
        named += [package, f"{package}.py"]
    own = [root / str(name) for name in (CONFIG, TOC, *_FOLDERS, *named) if name]
    return [PACKAGE, *own, *sorted(root.glob("*.py")), *folders()]


def section(config: dict[str, Any], *keys: str) -> dict[str, Any]:
    """A nested part of `_config.yml`, which may be missing or empty."""
    for key in keys:
        config = config.get(key) or {}
        if not isinstance(config, dict):
            raise BookError(f"In {CONFIG}, `{key}` must hold indented `name: value` lines.")
    return config


def listed(value: object) -> list[str]:
    """Jupyter Book takes one name where it takes a list."""
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each]


def files(among: Iterable[Path]) -> Iterator[str]:
    """Without caches, hidden files and editors' backups. Quick enough to call over and over."""
    for place in among:
        if place.is_file():
            yield str(place)
        for folder, inner, names in os.walk(place):
            inner[:] = sorted(filter(_is_source, inner))
            yield from (f"{folder}{os.sep}{name}" for name in sorted(filter(_is_source, names)))


def _is_source(name: str) -> bool:
    return not (name.startswith((".", "#", "__pycache__")) or name.endswith("~"))


def hash_of(paths: Iterable[str | Path], *more: str) -> str:
    """By name and contents, so that it is the same wherever the course is."""
    found = [path.name + digest(path.read_bytes()) for path in map(Path, paths) if path.is_file()]
    return digest(" ".join([*found, *more]).encode())


def fingerprint(root: Path, options: Iterable[str] = ()) -> str:
    """A hash of all that a build reads, to tell whether an earlier one is still good."""
    names = [name.removeprefix(str(root)) for name in files([root / "book"])]
    return hash_of(files(places(root)), *names, *options)


def common_fingerprint(root: Path) -> str:
    """The same for what any page may depend on: all but chapters, their words and pictures."""
    books = [root / "book", *(book for folder in folders() for book in folder.glob("*/book"))]
    inside = tuple(f"{book}{os.sep}" for book in books)

    def is_common(name: str) -> bool:
        of_a_page = name.startswith(inside) and name.lower().endswith((".md", ".po", *_PICTURES))
        return not of_a_page or name.endswith("_common.po")

    return hash_of(name for name in files(places(root)) if is_common(name))


def line_with(path: Path, text: str) -> str:
    """Such as "_config.yml:12"; only the file if no line has the text."""
    lines = enumerate(read_text(path).splitlines(), 1)
    return next((f"{path}:{number}" for number, line in lines if text in line), str(path))
