"""What lets a reader install the site, and use it with no connection."""

import json
from collections.abc import Mapping

from ginlib.languages.language import Language
from ginlib.site.assets import THEME
from ginlib.site.output import FOR_HOSTS, digest

SERVICE_WORKER = "sw.js"
MANIFEST = "manifest.json"
ICON_SIZES = (192, 512)  # in theme/assets; their cards lie well inside any round mask
BAIZE = "#14432f"


def service_worker(files: Mapping[str, bytes], release: str, *, preview: bool) -> bytes:
    """It lists every file, so it changes with each release, which is how browsers learn of one."""
    # Hosts often refuse to serve a hidden file.
    kept = [name for name in files if not name.startswith(".") and name not in FOR_HOSTS]
    hashes = {name: digest(files[name]) for name in kept}
    described = json.dumps({"name": release, "preview": preview, "files": hashes})
    script = (THEME / SERVICE_WORKER).read_text(encoding="utf-8")
    return script.replace('JSON.parse("RELEASE")', described).encode()


def manifest(title: str, language: Language, assets: str) -> bytes:
    """Each edition's opens at its own first page, and holds the whole site."""
    top = "../" if language.folder else "./"
    icons = [
        {
            "src": f"{top}{assets}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": title,
        "lang": language.tag,
        "start_url": "./",
        "scope": top,
        "display": "minimal-ui",  # with a Back button
        "theme_color": BAIZE,
        "background_color": BAIZE,
        "icons": icons,
    }
    return json.dumps(described, ensure_ascii=False).encode()
