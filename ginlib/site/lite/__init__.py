"""JupyterLite: the notebooks, running in the reader's browser from the site's own files."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from ginlib.languages.language import Language
from ginlib.site import notices
from ginlib.site.lite import app, contents, kernel, wheels

FOLDER = "lite"


def notebook_url(language: Language, notebook_name: str) -> str:
    """Where a notebook such as "03-melds.ipynb" opens, from the top of the site."""
    return f"{FOLDER}/notebooks/index.html?path={quote(language.folder + notebook_name)}"


def files(languages: Iterable[Language]) -> dict[str, bytes]:
    """All of it, by its path in the site. It runs on the site's own copy of Pyodide."""
    app.require()
    pinned = wheels.pinned()
    extensions = [pinned["anywidget"], pinned.pop("jupyterlab-widgets")]
    packed = kernel.archives([*pinned.values(), *app.kernel_wheels()])
    found = kernel.files(packed) | {notices.NOTICES: _notices(extensions)}
    with tempfile.TemporaryDirectory(prefix="ginlib-") as temporary:
        stage = Path(temporary).resolve()
        contents.write(stage / "contents", languages, kernel.modules(packed))
        found |= app.files(stage, stage / "contents", extensions, list(map(wheels.project, packed)))
    return {f"{FOLDER}/{name}": data for name, data in found.items()}


def _notices(extensions: Iterable[Path]) -> bytes:
    sections = {"JupyterLite": Path(__file__).with_name("notice.txt").read_text("utf-8")}
    for name in (*app.DISTRIBUTIONS, *kernel.FOR_WIDGETS.values()):
        sections[name] = notices.of_installed(name)
    sections |= {wheels.project(wheel.name): notices.of_wheel(wheel) for wheel in extensions}
    return notices.joined(sections)
