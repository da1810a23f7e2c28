"""Links from a widget into the book: to a page of the site, or to a notebook beside this one."""

import json

from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el


def book_link(host: Host, words: object, page: str, label: str = "", **attributes: object) -> Node:
    """Plain words where there is no book to link to."""
    if isinstance(host.store, FolderStore):
        if address := _notebook(host.store, page, label):
            return el("a", rich(words), href=address, target="_blank", **attributes)
        if not host.site_url:
            return el("span", rich(words))
    address = f"{host.site_url}{page}.html" + (f"#{label}" if label else "")
    return el("a", rich(words), href=address, **attributes)


def _notebook(store: FolderStore, page: str, label: str) -> str | None:
    name = "start-here" if page == "index" else page
    for path in sorted(store.folder.parent.glob(f"[0-9][0-9]-{name}.ipynb")):
        try:
            cells = json.loads(path.read_bytes())["cells"] if label else []
            found = [cell["id"] for cell in cells if label in cell["metadata"].get("tags", [])]
        except (OSError, ValueError, LookupError, TypeError):
            found = []
        return path.name + (f"#cell-id={found[0]}" if found else "")
    return None
