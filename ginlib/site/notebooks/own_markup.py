"""Roles and directives that only Sphinx knows, an author's own among them, as HTML for a notebook.

One small Sphinx build, with the course's extensions, typesets them all. It has a process of its
own, since docutils registers roles globally and the site's build may be under way in this one.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes

from ginlib import myst
from ginlib.chapters import ChapterError, Page
from ginlib.settings import read_yaml
from ginlib.site.notebooks.images import encoded
from ginlib.text.markup import el, to_html

if TYPE_CHECKING:
    from sphinx.application import Sphinx

_WHOLE_BOOK = ("myst_nb", "jupyter_book", "sphinx_external_toc", "ginlib.")
_STRIPPED = re.compile(r"<(script|iframe|svg|object|embed)\b")
_LOCAL = re.compile(r'\b(src|href)="(?![a-z]+:|#)([^"]*)"')
_ROLES = {"myst": "link", **{role: role for role in ("doc", "ref", "term", "numref", "eq")}}


@dataclass(frozen=True)
class Snippet:
    page: Page
    line: int
    source: str

    LINK: ClassVar = re.compile(r'<book-link role="(\w+)" target="([^"]*)">(.*?)</book-link>')
    """In its HTML, a cross-reference that is still to be resolved."""

    def refused(self, cause: str) -> ChapterError:
        name = self.source[self.source.index("{") : self.source.find("}") + 1]
        return ChapterError(
            f"{self.page.path}:{self.line}: {name} cannot go into a notebook: {cause}"
        )


def typeset(snippets: Iterable[Snippet]) -> dict[Snippet, str]:
    """Each one's HTML, on one line."""
    # Each is a page in its chapter's folder, from where it finds the files that it names.
    named = {
        Path(each.page.name).with_name(f"_snippet-{n}-"): each for n, each in enumerate(snippets)
    }
    if not named:
        return {}
    first = next(iter(named.values()))
    with tempfile.TemporaryDirectory(prefix="ginlib-") as temporary:
        source, out = Path(temporary, "book"), Path(temporary, "out")
        shutil.copytree(first.page.book, source, ignore=shutil.ignore_patterns("*.md", "*.rst"))
        (source / "conf.py").write_text(_configuration(first.page.book.parent), "utf-8")
        (source / "index.md").touch()
        for name, each in named.items():
            (source / f"{name}.md").write_text(f"---\norphan: true\n---\n{each.source}\n", "utf-8")
        command = [sys.executable, "-Xutf8", "-m", "sphinx", "-qN", "-b", "json"]
        done = subprocess.run(
            [*command, source, out], capture_output=True, encoding="utf-8", errors="replace"
        )
        for name, each in named.items():
            if said := re.search(rf"{name.name}\.md\S* (?:[A-Z]+: )?(.*)", done.stderr):
                raise each.refused(said[1])
        if done.returncode:
            raise first.refused(f"Sphinx failed on this or a later one.\n{done.stderr.strip()}")
        return {each: _html(each, out / f"{name}.fjson") for name, each in named.items()}


def _configuration(root: Path) -> str:
    path = root / "_config.yml"
    sphinx = (read_yaml(path) if path.exists() else {}).get("sphinx") or {}
    own, local = sphinx.get("config") or {}, sphinx.get("local_extensions") or {}
    listed = [*(own.get("extensions") or ()), *(sphinx.get("extra_extensions") or ()), *local]
    values: dict[str, Any] = {key: own[key] for key in own if not key.startswith("html_")}
    values |= {
        "extensions": [
            "myst_parser",
            __name__,
            *(e for e in listed if not e.startswith(_WHOLE_BOOK)),
        ],
        "myst_enable_extensions": sorted(myst.EXTENSIONS),
        "html_permalinks": False,
    }
    folders = [str((root / folder).resolve()) for folder in local.values()]
    written = json.dumps(values, default=str)
    return f"import json, sys\nsys.path += {folders!r}\nglobals().update(json.loads({written!r}))\n"


def _html(snippet: Snippet, path: Path) -> str:
    def embedded(found: re.Match[str]) -> str:
        _, in_images, name = found[2].partition("_images/")
        if not in_images:
            raise snippet.refused(f"it needs the site's {found[2]}.")
        kind, data = encoded(out / "_images" / name)
        return f'src="data:{kind};base64,{data}"' if found[1] == "src" else ""

    out = path.parents[snippet.page.name.count("/")]
    body: str = json.loads(path.read_bytes())["body"].strip()
    if stripped := _STRIPPED.search(body):
        raise snippet.refused(f"JupyterLab strips its <{stripped[1]}>.")
    return _LOCAL.sub(embedded, body).replace("\n", "&#10;")


def _leave_links(app: "Sphinx", page: nodes.document) -> None:
    """What they lead to is not in this build."""
    for link in [each for each in page.findall(nodes.Element) if each.tagname == "pending_xref"]:
        if role := _ROLES.get(link["reftype"]):
            words = link.astext() if link["refexplicit"] or role == "term" else ""
            left = el("book-link", words, role=role, target=link["reftarget"])
            link.parent.replace(link, nodes.raw("", to_html(left), format="html"))


def setup(app: "Sphinx") -> None:
    app.connect("doctree-read", _leave_links)
