"""An author's pictures, styles and scripts: put into the page, or refused if they cannot load."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from ginlib.site import sources

_logger = logging.getLogger(__name__)
_OTHER_HOST = re.compile(r"\s*(https?:)?//", re.IGNORECASE)
_IN_STYLES = re.compile(r"""(?:url\(|@import)\s*["']?((?:https?:)?//[^"')\s]+)""", re.IGNORECASE)
_MAY_LOAD = re.compile(r"//|<img", re.IGNORECASE)
_LOADING = ("src", "srcset", "poster", "data")
_LOADING_HREF = ("link", "image", "use", "script")
# Sphinx and MyST-NB ask for these in every page, for their own themes.
_NOT_OURS = re.compile(
    r"_static/((pygments|mystnb\.\w+)\.css|(documentation_options|doctools|sphinx_highlight)\.js)"
)


def _refuse(address: str, where: str | tuple[str, int] | nodes.Node) -> None:
    _logger.warning(
        "%s is on another host, and the book loads nothing from other hosts. "
        "Save a copy in book/ and name that, or make it a plain link.",
        address.strip(),
        location=where,
        once=isinstance(where, str),
    )


class _Loads(HTMLParser):
    """What a browser would fetch for some HTML: each tag, address and line, counted from 0."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.found: list[tuple[str, str, int]] = []
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            addresses = _IN_STYLES.findall(value or "") if name == "style" else []
            if name in _LOADING or (name.endswith("href") and tag in _LOADING_HREF):
                addresses = re.split(r",\s+", value or "") if name == "srcset" else [value or ""]
            self.found += [(tag, address, self.getpos()[0] - 1) for address in addresses]

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self.found += [("style", url, self.getpos()[0] - 1 + n) for url, n in _in_styles(data)]


def _in_styles(css: str) -> Iterator[tuple[str, int]]:
    for found in _IN_STYLES.finditer(css):
        yield found[1], css.count("\n", 0, found.start())


def _check_page(app: Sphinx, page: nodes.document) -> None:
    for image in page.findall(nodes.image):
        if _OTHER_HOST.match(image["uri"]):
            _refuse(image["uri"], image)
    for raw in page.findall(nodes.raw):
        if not _MAY_LOAD.search(raw.astext()):  # most are drawn cards
            continue
        for tag, address, line in _Loads(raw.astext()).found:
            where = (app.env.docname, (raw.line or raw.parent.line or 1) + line)
            if _OTHER_HOST.match(address):
                _refuse(address, where)
            elif tag == "img" and not re.match(r"data:|/|(\.\.?/)*_static/", address):
                _logger.warning(
                    "the picture in an <img> tag is not published. Write ![what it shows](%s).",
                    address,
                    location=where,
                )


def _check_settings(app: Sphinx, config: Config) -> None:
    root = Path(app.confdir)
    for name in sources.files(root / folder for folder in config.html_static_path):
        if name.endswith(".css"):
            for address, line in _in_styles(Path(name).read_text("utf-8", "replace")):
                _refuse(address, f"{name}:{line + 1}")


def _add_to_page(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Those of `_config.yml`, of `_static` and of the author's extensions."""

    def wanted(files: list[Any]) -> Iterator[Any]:
        for file in sorted(files, key=lambda file: int(file.priority)):
            address = str(file.filename)
            if _OTHER_HOST.match(address.removeprefix("_static/")):
                _refuse(address, sources.line_with(Path(app.confdir, sources.CONFIG), address))
            elif not _NOT_OURS.fullmatch(address):
                yield file

    sheets = wanted(context["css_files"])
    context["own_stylesheets"] = [str(sheet.filename).removeprefix("_static/") for sheet in sheets]
    if scripts := [context["js_tag"](script) for script in wanted(context["script_files"])]:
        # Scripts written for Sphinx count on this.
        options = json.dumps({"URL_ROOT": context["content_root"], "FILE_SUFFIX": ".html"})
        scripts.insert(0, f"<script>const DOCUMENTATION_OPTIONS = {options};</script>")
        context["metatags"] = "\n".join([context.get("metatags", ""), *scripts])


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _check_settings, priority=900)
    app.connect("doctree-read", _check_page, priority=400)  # before Sphinx looks for the images
    app.connect(
        "html-page-context", _add_to_page, priority=900
    )  # once extensions have added theirs
