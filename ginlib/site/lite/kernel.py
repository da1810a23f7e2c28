"""The Python that the notebooks run in: the site's Pyodide, with everything already installed."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from ginlib.site import bundle, runtime
from ginlib.site.course_files import files_for_widgets
from ginlib.site.lite.wheels import project
from ginlib.site.output import digest
from ginlib.storage.files import files_in
from ginlib.text.content import BESIDE_NOTEBOOKS, CONTENT_VARIABLE, PACKAGE, SHIPPED, content_root

FOLDER = "python"
LOADER = f"{FOLDER}/kernel.js"
FOR_WIDGETS = {"babel": "babel", "yaml": "pyyaml"}
"""What a notebook imports and a page does not: each package, and its distribution."""

_SITE_PACKAGES = "/lib/python3.14/site-packages"
# Babel's locales are 30 MB. It compiles a .po file without the file's own, and dates it in English.
_OTHER_LOCALE = re.compile(r"babel/locale-data/(?!(root|en)\.dat|LICENSE)")
_NOT_FOR_A_NOTEBOOK = ("site/", "cli/", "_content/", "__main__.py")


def archives(wheels: Iterable[Path]) -> dict[str, bytes]:
    """All that a kernel unpacks as it starts, by file name."""
    found = {wheel.name: wheel.read_bytes() for wheel in wheels}
    library = bundle.zipped(_library(but=modules(found)))
    return found | {f"ginlib-{digest(library)[:12]}.zip": library}


def modules(packed: Mapping[str, bytes]) -> set[str]:
    """What a notebook can import."""
    names = (n for data in packed.values() for n in zipfile.ZipFile(io.BytesIO(data)).namelist())
    return {name.partition("/")[0].removesuffix(".py") for name in names} | sys.stdlib_module_names


def files(packed: Mapping[str, bytes]) -> dict[str, bytes]:
    packages = {project(name): _locked(name, data) for name, data in packed.items()}
    python = {
        "pyodide": f"../../{runtime.FOLDER}/",
        "lock": json.loads(runtime.untrimmed()["pyodide-lock.json"]) | {"packages": packages},
        "env": {CONTENT_VARIABLE: f"{_SITE_PACKAGES}/{_place(content_root())}"},
    }
    script = Path(__file__).with_name("kernel.js").read_text("utf-8")
    script = script.replace('JSON.parse("PYTHON")', json.dumps(python))
    return {f"{FOLDER}/{name}": data for name, data in packed.items()} | {LOADER: script.encode()}


def _locked(name: str, data: bytes) -> dict[str, object]:
    """An entry of Pyodide's lock file. All are loaded at the start, so none names another."""
    return {
        "name": project(name),
        "version": name.removesuffix(".zip").split("-")[1],
        "file_name": name,
        "sha256": digest(data),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def _library(but: set[str]) -> dict[str, bytes]:
    found = {
        f"ginlib/{name}": path.read_bytes()
        for name, path in files_in(PACKAGE)
        if not name.startswith(_NOT_FOR_A_NOTEBOOK)
    }
    for root in (SHIPPED, content_root()):
        found |= {f"{_place(root)}/{name}": data for name, data in files_for_widgets(root).items()}
    for package in (*bundle.dependencies(), *FOR_WIDGETS):
        if package not in but:
            found |= bundle.installed(package)
    return {n: data for n, data in found.items() if not _OTHER_LOCALE.match(n)}


def _place(course: Path) -> str:
    """A course lies beside ginlib, where no learner's edit can hide a later release's files."""
    return "ginlib/_content" if course == SHIPPED else BESIDE_NOTEBOOKS
