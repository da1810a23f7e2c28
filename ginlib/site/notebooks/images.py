"""A chapter's images travel inside its notebook, which may be downloaded by itself."""

import base64
import hashlib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from ginlib.chapters import Page
from ginlib.settings import BookError
from ginlib.text.markup import Node, el

Attachments = dict[str, dict[str, str]]
"""A cell's, as nbformat has them."""

_SVG = "image/svg+xml"
_TYPES = {".svg": _SVG, ".jpg": "image/jpeg"} | {
    f".{ending}": f"image/{ending}" for ending in ("png", "jpeg", "gif", "webp")
}


def image(
    page: Page, path: str, alt: str, options: Mapping[str, str], attachments: Attachments
) -> Node:
    """The element that shows it. Its data is added to `attachments`."""
    sizes = {side: options.get(side) or options.get(side[0]) for side in ("width", "height")}
    style = ";".join(
        f"{side}:{size}{'px' * size.isdigit()}" for side, size in sizes.items() if size
    )
    if not path.startswith(("http://", "https://", "data:")):
        name = unquote(path)
        file = page.book / name[1:] if name.startswith("/") else page.path.parent / name
        kind, data = encoded(file)
        if kind == _SVG:  # Lab refuses it as an attachment
            path = f"data:{kind};base64,{data}"
        else:
            # Named for its contents, so that a new image makes a new version of the notebook.
            name = hashlib.sha256(data.encode()).hexdigest()[:12] + file.suffix.lower()
            attachments[name], path = {kind: data}, f"attachment:{name}"
    return el("img", src=path, alt=alt, style=style or None)


def encoded(file: Path) -> tuple[str, str]:
    """An image's media type, and its bytes in base64."""
    if file.suffix.lower() not in _TYPES:
        raise BookError(f"A notebook cannot show {file.name}. Use PNG, JPEG, GIF, WebP or SVG.")
    try:
        return _TYPES[file.suffix.lower()], base64.b64encode(file.read_bytes()).decode()
    except OSError as error:
        raise BookError(f"Cannot read the image {file}: {error.strerror}.") from None
