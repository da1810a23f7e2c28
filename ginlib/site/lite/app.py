"""JupyterLite's own files, as its command builds them, and the little that we change in them."""

import json
import subprocess
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from ginlib.settings import BookError
from ginlib.site.lite.kernel import LOADER
from ginlib.storage.files import files_in

CORE, KERNEL = DISTRIBUTIONS = ("jupyterlite-core", "jupyterlite-pyodide-kernel")
# On an upgrade, check that the faults which page.js and kernel.js work round are still there.
VERSION = "0.8.8"

_APPS = ("notebooks", "tree", "edit", "consoles")  # one document a tab, which suits a phone
_DATE = 1767225600  # of every file, so that the same book gives the same bytes
_CLAIM = b'\nself.addEventListener("message", () => self.clients.claim());\n'  # for page.js
# The first needs a server. The second would give _DATE as the time of the last save.
_DISABLED = [f"@jupyter-notebook/notebook-extension:{id}" for id in ("tab-icon", "checkpoints")]
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}


def require() -> None:
    try:
        installed = set(map(metadata.version, DISTRIBUTIONS))
    except metadata.PackageNotFoundError:
        installed = set()
    if installed != {VERSION}:
        wanted = " ".join(f"{name}=={VERSION}" for name in DISTRIBUTIONS)
        raise BookError(
            f'--lite needs JupyterLite {VERSION}, which is ginlib\'s extra "lite". Install it '
            f'with `pip install ".[lite]"` in ginlib\'s folder, or with `pip install {wanted}`.'
        )


def kernel_extension() -> Path:
    files = metadata.files(KERNEL) or []
    described = next(f for f in files if f.match("pyodide-kernel-extension/package.json"))
    return Path(str(described.locate())).resolve().parent


def kernel_wheels() -> list[Path]:
    """The kernel's Python half."""
    wheels = sorted((kernel_extension() / "static" / "pypi").glob("*.whl"))
    return [wheel for wheel in wheels if not wheel.name.startswith("widgetsnbextension")]


def files(
    stage: Path, contents: Path, extensions: Iterable[Path], packages: list[str]
) -> dict[str, bytes]:
    """`extensions` are wheels; `packages` are loaded as a kernel starts."""
    print("Building JupyterLite…", file=sys.stderr)
    build = {
        "apps": _APPS,
        "contents": [str(contents)],
        "output_dir": "output",
        "federated_extensions": [str(each) for each in (kernel_extension(), *extensions)],
        "ignore_sys_prefix": True,  # whatever else the publisher has installed stays out
        "disable_addons": [f"{KERNEL}-{each}" for each in ("lock", "piplite", "pyodide")],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "source_date_epoch": _DATE,
    }
    kernel = {
        "pyodideUrl": f"./{LOADER}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    page = {
        "appUrl": "./tree",
        "faviconUrl": "./tree/favicon.ico",
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": _SETTINGS,
        "disabledExtensions": _DISABLED,
    }
    (stage / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    (stage / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=stage, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BookError(f"JupyterLite's build failed, so nothing was written:\n{done.stderr}")
    built = {name: path.read_bytes() for name, path in files_in(stage / "output")}
    script = Path(__file__).with_name("page.js").read_text("utf-8")
    return built | {
        "page.js": script.replace('JSON.parse("VERSION")', json.dumps(VERSION)).encode(),
        "config-utils.js": b'import "./page.js";\n' + built["config-utils.js"],
        "service-worker.js": built["service-worker.js"] + _CLAIM,
    }
