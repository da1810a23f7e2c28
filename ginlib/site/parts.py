"""Splits the browser's Python into what every page waits for, and what is fetched when needed.

The split follows the imports, afresh at each build. `sitecustomize.py` fetches the later parts.
"""

import json
import sys
from pathlib import Path

from ginlib.settings import BookError
from ginlib.site import runtime
from ginlib.site.bundle import ON_DEMAND, installed, members, unzipped, zipped
from ginlib.site.imports import (
    Modules,
    module_name,
    required_by,
    without_comments,
    without_docstrings,
)
from ginlib.site.sitecustomize import PUT_OFF

LIBRARY = "ginlib.zip"
START_STDLIB = "python_start.zip"
LATER_FEATURES = ("classroom", "gradebook", "hand_reader", "python_track", "puzzles", "today")
"""Each is a part: its folders and what they import, less whatever the rest imports too."""

_STARTUP = Path(__file__).with_name("sitecustomize.py")
# What a module imports by other means than a statement at its top. A lack only costs a download.
_UNSEEN = {
    "email": ["email.parser"],
    "gettext": ["locale", "struct"],
    "importlib.resources": ["importlib.resources.*", "importlib.readers"],
    "sitecustomize": [
        "encodings.utf_8*",
        "encodings.ascii",
        "encodings.cp437",  # for zipfile
        "_pyodide.*",  # Pyodide's own start
        "pyodide.code",
        "pyodide._package_loader",
        "traceback",
        "zipfile",
    ],
}
_COMPILED_IN = (
    *("abc", "codecs", "io", "os", "site", "stat", "zipimport", "_collections_abc"),
    *("_sitebuiltins", "genericpath", "ntpath", "posixpath", "importlib.machinery"),
    *("importlib.util", "importlib._bootstrap", "importlib._bootstrap_external"),
)


def parts(root: Path) -> dict[str, bytes]:
    """Zips by name. With Pyodide's own standard library, they hold all that a page may import."""
    stdlib = unzipped(runtime.untrimmed()[runtime.STDLIB])
    files = stdlib | members(root) | {_STARTUP.name: _STARTUP.read_bytes()}
    for package in ON_DEMAND:
        files |= installed(package)
    _check_whole(files, set(stdlib))
    start, later = _split(files, set(stdlib))

    index = dict.fromkeys(stdlib, runtime.STDLIB)
    for part, paths in later.items():
        index |= dict.fromkeys(paths, f"{part}.zip")
    for part, paths in later.items():  # several may need a module, but only one owns it
        index |= {path: f"{part}.zip" for path in paths if part in path.split("/")}
    modules = {path: part for path, part in sorted(index.items()) if path.endswith(".py")}
    listed = json.dumps({path: part for path, part in modules.items() if path not in start})
    files[_STARTUP.name] = files[_STARTUP.name].replace(b"{}  # INDEX", listed.encode())

    def packed(paths: set[str]) -> bytes:
        return zipped(
            {
                path: _shrunk(path, files[path]) if path in stdlib else files[path]
                for path in sorted(paths)
                if module_name(path) not in _COMPILED_IN
            }
        )

    python = start & {*stdlib, _STARTUP.name}
    found = {START_STDLIB: packed(python), LIBRARY: packed(start - python)}
    return found | {f"{part}.zip": packed(paths) for part, paths in later.items()}


def _shrunk(path: str, source: bytes) -> bytes:
    source = without_comments(source)
    return source if "pyodide" in path else without_docstrings(source)  # Pyodide reads its own


def _check_whole(files: dict[str, bytes], stdlib: set[str]) -> None:
    """A lacking package would otherwise show only in a reader's browser."""
    modules = Modules(files, {})
    there = sys.stdlib_module_names | modules.paths.keys()
    ours = [name for name in modules.paths if name.partition(".")[0] == "ginlib"]
    for path in sorted(modules.needed_by(ours) - stdlib):
        if lacking := sorted(required_by(files[path]) - there):
            raise BookError(
                f"{path} imports {lacking[0]}, which the site would lack. "
                "Name it beside that package in ON_DEMAND, in ginlib/site/bundle.py."
            )


def _split(files: dict[str, bytes], stdlib: set[str]) -> tuple[set[str], dict[str, set[str]]]:
    """The paths that a page starts with, and those of each later part."""
    # A package comes whole: it may read its own files, or import its modules by name.
    packages = {path.partition("/")[0] for path in files.keys() - stdlib} - {"ginlib"}
    unseen = {name: [f"{name}.*", *ON_DEMAND.get(name, ())] for name in packages} | _UNSEEN
    modules = Modules(files, unseen)
    data = {path for path in files.keys() - stdlib if not path.endswith(".py")}

    def needed_by(names: list[str], part: str = "") -> set[str]:
        paths = modules.needed_by(names, but={*PUT_OFF, *ON_DEMAND} - {part})
        return paths | {path for path in data if _owner(path) in paths}

    ours = [name for name in modules.paths if name.partition(".")[0] == "ginlib"]
    early = [name for name in ours if not set(name.split(".")) & set(LATER_FEATURES)]
    start = needed_by(["sitecustomize", *early])
    owned = {part: [name for name in ours if part in name.split(".")] for part in LATER_FEATURES}
    owned |= {package: [package] for package in ON_DEMAND}
    return start, {part: needed_by(names, part) - start for part, names in owned.items()}


def _owner(data: str) -> str:
    """The module that a data file comes with: its later feature's, or else its package's."""
    folders = data.split("/")[:-1]
    later = [depth for depth, name in enumerate(folders, 1) if name in LATER_FEATURES]
    return "/".join([*folders[: later[0] if later else 1], "__init__.py"])
