"""What Pyodide imports from: the library up to its presenters, exercises and tasks."""

import ast
import importlib.util
import io
import sys
import zipfile
from functools import cache
from pathlib import Path

from ginlib.site.course_files import exercises_and_tasks
from ginlib.storage.files import files_in
from ginlib.text.content import PACKAGE, SHIPPED

_LAYERS = ("text", "storage", "rules", "play", "course", "present")
_NOT_FOR_A_PAGE = (
    ".so",
    ".pyd",
    ".pxd",
    ".pyi",
    ".yaml",
    "/cli.py",
    "/__main__.py",
    "fsrs/optimizer.py",
)

ON_DEMAND: dict[str, tuple[str, ...]] = {
    "chardet": ("encodings.*",),
    "openpyxl": ("et_xmlfile",),
}
"""Packages that a page downloads only at their first import, so import them inside a function.

If the download fails, that import raises a `GinError` that says so. Beside each is what it needs
but does not import at the top of a module: other packages, or modules with `*` as a wildcard.
"""
_INDIRECT = ("typing_extensions",)  # for fsrs


def library() -> dict[str, bytes]:
    found = {"ginlib/__init__.py": (PACKAGE / "__init__.py").read_bytes()}
    for layer in _LAYERS:
        for name, path in files_in(PACKAGE / layer):
            if (layer, path.suffix) != ("present", ".css"):  # the page has these already
                found[f"ginlib/{layer}/{name}"] = path.read_bytes()
    return found


@cache
def dependencies() -> tuple[str, ...]:
    """The packages, all pure Python, that the library imports."""
    imported = {name.partition(".")[0] for names in ON_DEMAND.values() for name in names}
    imported.update(_INDIRECT)
    for name, source in library().items():
        for node in ast.walk(ast.parse(source)) if name.endswith(".py") else ():
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                imported.add(node.module.partition(".")[0])
    return tuple(sorted(imported - sys.stdlib_module_names - {"ginlib"}))


def members(root: Path) -> dict[str, bytes]:
    """The library, the course, and the packages that are not `ON_DEMAND`, by their paths."""
    found = library()
    released = {n: data for n, data in exercises_and_tasks(SHIPPED).items() if "tasks/" in n}
    for name, data in (released | exercises_and_tasks(root)).items():
        found[f"ginlib/_content/{name}"] = data
    for page in sorted((root / "book").glob("*.md")):  # only the names, for `has_page`
        found[f"ginlib/_content/book/{page.name}"] = b""
    for package in dependencies():
        if package not in ON_DEMAND:
            found |= installed(package)
    return found


def bundle(root: Path) -> bytes:
    """Those in one zip. A site has them in several: see parts.py."""
    return zipped(members(root))


def installed(package: str) -> dict[str, bytes]:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package} is not an installed package", name=package)
    if not spec.submodule_search_locations:
        return {f"{package}.py": Path(spec.origin).read_bytes()}
    paths = {f"{package}/{name}": path for name, path in files_in(Path(spec.origin).parent)}
    return {n: path.read_bytes() for n, path in paths.items() if not n.endswith(_NOT_FOR_A_PAGE)}


def zipped(members: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)  # with no date, so the same files give the same bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def unzipped(packed: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
