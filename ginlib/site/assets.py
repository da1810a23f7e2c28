"""What makes the pages live, and all editions share: scripts, styles, the library and Python."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ginlib.languages.language import ENGLISH, Language, catalogue_of
from ginlib.site import runtime
from ginlib.site.bundle import bundle
from ginlib.site.notices import NOTICES, notices
from ginlib.site.output import digest
from ginlib.storage.files import files_in
from ginlib.widgets.assets import stylesheet, view_script

ASSETS = "_assets"
THEME = Path(__file__).with_name("theme")
_COUNTED = (".wasm", "/python_stdlib.zip", "/ginlib.zip")  # as worker.js counts a download


@dataclass(frozen=True)
class Shared:
    folder: str
    """Named for its contents: a browser can never mix two releases' files."""
    files: dict[str, bytes]
    """By their path in the site."""

    @property
    def download(self) -> int:
        return sum(len(data) for name, data in self.files.items() if name.endswith(_COUNTED))


@cache
def shared(root: Path, languages: tuple[Language, ...]) -> Shared:
    assets = {name: path.read_bytes() for name, path in files_in(THEME / "assets")}
    parts = [(THEME / name).read_bytes() for name in ("status.css", "figures.css")]
    assets["site.css"] = b"\n".join([stylesheet().encode(), assets["site.css"], *parts])
    assets["view.js"] = view_script().encode()
    # In the sources, the view is imported from where the type checker finds it.
    assets["page.js"] = assets["page.js"].replace(b"../../../widgets/static/", b"./")
    assets["ginlib.zip"] = bundle(root)
    assets |= {f"{each.code}.mo": catalogue_of(each) for each in languages if each != ENGLISH}
    folder = f"{ASSETS}/{digest(b''.join(assets.values()))[:12]}"
    files = runtime.files() | {f"{folder}/{name}": data for name, data in assets.items()}
    return Shared(folder, files | {".nojekyll": b"", NOTICES: notices()})
