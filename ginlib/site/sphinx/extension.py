"""The Sphinx extension: its parts, our theme with navigation and search, and our markup."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import SphinxDirective, SphinxRole

from ginlib.languages.paragraphs import UNTRANSLATED
from ginlib.myst import FOR_A_WIDGET
from ginlib.site.assets import THEME
from ginlib.site.early.page import for_page
from ginlib.site.notebooks.plain_markdown import NOTES
from ginlib.site.sphinx import (
    changes,
    contents,
    course,
    findable,
    formulas,
    own_files,
    search,
    toolbar,
    whole_course,
)
from ginlib.site.sphinx.words import WORDS

SEARCH_INDEX = "search.json"


def _html(markup: str, **attributes: bool) -> nodes.raw:
    return nodes.raw("", markup, format="html", **attributes)


class DrawnRole(SphinxRole):
    """What `stage` left in the place of a {cards} or {py} role."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        markup = unquote(self.text)
        if "<" in markup or "&" in markup:
            return [_html(markup, drawn=True)], []
        return [nodes.Text(markup)], []


class Dropdown(SphinxDirective):
    """An answer that stays hidden until the reader asks. It needs no script."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno)
        summary = nodes.inline("", "", *title, dropdown=True)
        opening = [_html('<details class="dropdown"><summary>'), summary, _html("</summary>")]
        body = self.parse_content_to_nodes()
        return [nodes.container("", *opening, *body, _html("</details>")), *messages]


def _leave_search_to_us(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def _rename(app: Sphinx, page: nodes.document) -> None:
    """A heading or term takes its translation only now, so that its anchor is the English one."""
    for words in list(page.findall(nodes.paragraph)):
        if "renamed" in words["classes"]:
            in_glossary = isinstance(words.parent, nodes.definition)
            name = (words.parent.parent if in_glossary else words.parent)[0]
            assert isinstance(name, nodes.Element)
            name[:] = words.children
            words.parent.remove(words)


def _link_to_widgets(app: Sphinx, page: nodes.document) -> None:
    """MyST would look for a heading of that name."""
    for link in list(page.findall(pending_xref)):
        if (fragment := link.get("reftargetid") or "").startswith(FOR_A_WIDGET):
            address = (
                f"{app.builder.get_relative_uri(link['refdoc'], link['reftarget'])}#{fragment}"
            )
            link.replace_self(
                nodes.reference("", "", *link.children, internal=True, refuri=address)
            )


def _title_notes(app: Sphinx, page: nodes.document, name: str) -> None:
    """From our catalogue, since Sphinx's own Serbian is Cyrillic."""
    for note in list(page.findall(nodes.Element)):
        if note.tagname in NOTES:
            title = nodes.title("", str(NOTES[note.tagname]))
            note.replace_self(nodes.admonition("", title, *note.children, classes=[note.tagname]))


def _let_tables_scroll(app: Sphinx, page: nodes.document, name: str) -> None:
    """A wide table scrolls by itself, by keyboard too, and the page does not."""
    for table in list(page.findall(nodes.table)):
        place = table.parent.index(table)
        table.parent.insert(place + 1, _html("</div>"))
        table.parent.insert(place, _html('<div class="table" tabindex="0">'))


def _add_context(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["words"] = {key: str(phrase) for key, phrase in WORDS.items()}
    context["titles"] = {page: search.words(title) for page, title in app.env.titles.items()}
    context["has_widgets"] = " data-ginlib=" in context.get("body", "")
    context["early_replies"] = for_page(context["body"]) if context["has_widgets"] else ""
    context["partly_english"] = UNTRANSLATED in context.get("body", "")


def _add_search(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    index = []
    for page in app.config.html_context["book"]:
        title = search.words(app.env.titles[page.name])
        url = app.builder.get_target_uri(page.name)
        for anchor, entry in search.entries(app.env.get_doctree(page.name)):
            place = url if entry["heading"] == title else f"{url}#{anchor}"
            index.append({"url": place, "page": title, **entry})
    (Path(app.outdir) / SEARCH_INDEX).write_text(search.as_json(index), encoding="utf-8")
    yield "search", {}, "search.html"


def setup(app: Sphinx) -> dict[str, bool]:
    course.setup(app)  # first, so that our markup replaces that of an author's extension
    for part in (changes, contents, findable, formulas, own_files, toolbar, whole_course):
        part.setup(app)
    app.add_config_value("comments_config", {}, "")  # Jupyter Book sets it, for an unused extra
    app.add_html_theme("cardtable", str(THEME))
    app.add_role("drawn", DrawnRole())
    app.add_directive("dropdown", Dropdown, override=True)
    app.connect("builder-inited", _leave_search_to_us)
    app.connect("doctree-read", _rename, priority=100)  # before Sphinx collects the titles
    app.connect("doctree-read", _link_to_widgets)
    app.connect("doctree-resolved", _title_notes)
    app.connect("doctree-resolved", _let_tables_scroll)
    app.connect("html-page-context", _add_context, priority=400)
    app.connect("html-collect-pages", _add_search)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
