"""What makes the pages live, and all editions share: scripts, styles, the library and Python."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ginlib.languages.language import ENGLISH, Language, catalogue_of
from ginlib.site import runtime
from ginlib.site.notices import NOTICES, notices
from ginlib.site.output import digest
from ginlib.site.parts import LIBRARY, START_STDLIB, parts
from ginlib.storage.files import files_in
from ginlib.widgets.assets import stylesheet, view_script

ASSETS = "_assets"
THEME = Path(__file__).with_name("theme")
AT_START = (".wasm", "/pyodide.js", "/pyodide.asm.js", f"/{START_STDLIB}", f"/{LIBRARY}")


@dataclass(frozen=True)
class Shared:
    folder: str
    """Named for its contents: a browser can never mix two releases' files."""
    files: dict[str, bytes]
    """By their path in the site."""

    @property
    def download(self) -> int:
        return sum(len(data) for name, data in self.files.items() if name.endswith(AT_START))


@cache
def shared(root: Path, languages: tuple[Language, ...]) -> Shared:
    assets = {name: path.read_bytes() for name, path in files_in(THEME / "assets")}
    names = ("status.css", "before_python.css", "figures.css", "finding.css")
    sheets = [(THEME / name).read_bytes() for name in names]
    assets["site.css"] = b"\n".join([stylesheet().encode(), assets["site.css"], *sheets])
    assets["view.js"] = view_script().encode()
    # In the sources, the view is imported from where the type checker finds it.
    assets["page.js"] = assets["page.js"].replace(b"../../../widgets/static/", b"./")
    python = parts(root)
    python |= {f"{each.code}.mo": catalogue_of(each) for each in languages if each != ENGLISH}
    pyodide = runtime.files()
    listed = _listed(python | {f"../../{path}": data for path, data in pyodide.items()})
    assets["worker.js"] = assets["worker.js"].replace(b'JSON.parse("RUNTIME")', listed)
    assets |= python | {"runtime.json": listed}
    folder = f"{ASSETS}/{digest(b''.join(assets.values()))[:12]}"
    files = pyodide | {f"{folder}/{name}": data for name, data in assets.items()}
    return Shared(folder, files | {".nojekyll": b"", NOTICES: notices()})


def _listed(files: dict[str, bytes]) -> bytes:
    """`runtime.json`, where a page's script learns of every file of Python's and of the library's.

    It is in the folder that `<html data-assets>` names, and each `address` is relative to that.
    Pyodide with `python_stdlib.zip`, and the other zips unpacked into one folder at the end of
    `sys.path`, is the whole. Leave out `python_start.zip`, which stands in for `python_stdlib.zip`
    in a worker that can fetch the rest later.
    """
    described = {
        Path(path).name: {"address": path, "bytes": len(data), "checksum": zlib.adler32(data)}
        for path, data in files.items()
    }
    return json.dumps(described).encode()
