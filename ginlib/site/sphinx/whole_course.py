"""One page that holds the whole course, for printing.

Each page is turned into its printed form as it is written, and that is kept beside Sphinx's own
caches. So a second run does again only the pages that have changed.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from bs4.element import PreformattedString
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from ginlib.languages.edition import Edition
from ginlib.site.sphinx import paper
from ginlib.site.sphinx.stage import HIDDEN_CODE
from ginlib.storage.files import write_whole
from ginlib.text.catalogue import say, say_as
from ginlib.text.markup import Child, Node, el, to_html

PAGE = "whole-course"
_PREDICTION = "Show the answer"  # the title of a dropdown that answers the text before it
_NAMING_IDS = ("id", "for", "headers", "aria-labelledby", "aria-describedby")
_ADDRESSES = ("href", "xlink:href", "src")
_INNER_LINK = re.compile(r'(?<= href=")#([^":]+):([^"]*)')


@dataclass
class Printed:
    """A page as HTML. Its ids start with its name and a colon, which makes them unique."""

    text: str = ""
    """Empty if the page is a tool that only works on a screen."""
    key: list[str] = field(default_factory=list)


def printed(body: str, name: str, number: int, prediction: str = _PREDICTION) -> Printed:
    page = BeautifulSoup(body, "html.parser")
    key, tools = _replace_widgets(page, name, number)  # first, as they are most of the page
    if tools and tools == len(page.find_all(class_="output")):
        return Printed()
    for code in page.find_all(class_=HIDDEN_CODE):
        code.decompose()
    _move_to_top(page, name)
    for heading in page.find_all(re.compile("^h[1-5]$")):
        heading.name = f"h{int(heading.name[1]) + 1}"
    if page.h2:
        page.h2.insert(0, f"{number}. ")
    _unfold(page, prediction)
    return Printed(page.decode(formatter="minimal"), key)


def _move_to_top(page: BeautifulSoup, name: str) -> None:
    """Keep each id and address true in a page that is at the top, and that others share."""
    for tag in page.find_all(True):
        for attribute, value in tag.attrs.items():
            if attribute in _NAMING_IDS:
                ids = value.split() if isinstance(value, str) else value
                tag[attribute] = " ".join(f"{name}:{each}" for each in ids)
            elif attribute in _ADDRESSES:
                tag[attribute] = _address(str(value), name)
            elif "url(#" in value:  # in a drawing
                tag[attribute] = str(value).replace("url(#", f"url(#{name}:")


def _address(address: str, origin: str) -> str:
    if re.match(r"[a-zA-Z][\w+.-]*:|/", address):
        return address
    parts = urlsplit(address)
    path = posixpath.normpath(posixpath.join(origin, "..", parts.path)) if parts.path else ""
    if not path or (path.endswith(".html") and not parts.query and "=" not in parts.fragment):
        return f"#{path.removesuffix('.html') or origin}:{parts.fragment}"
    return parts._replace(path=path).geturl()


def _unfold(page: BeautifulSoup, prediction: str) -> None:
    for folded in page.find_all("details"):
        folded.name, folded["class"] = "div", "admonition"
    for title in page.find_all("summary"):
        if title.get_text().strip() == prediction:
            title.string = str(say_as("noun", "Answer"))
        title.name, title["class"] = "p", "admonition-title"


def _replace_widgets(page: BeautifulSoup, name: str, number: int) -> tuple[list[str], int]:
    """Gives the key to the page's questions, and how many widgets paper cannot show."""
    key: list[str] = []
    tools = 0
    for widget in page.find_all(None, {"data-props": True}):
        kind, props = str(widget["data-ginlib"]), json.loads(str(widget["data-props"]))
        if question := paper.question(kind, props):
            place = len(key) + 1
            drawn, solved = _numbered(question, f"{number}.{place}", f"{name}::{place}")
            key.append(to_html(solved))
        elif picture := paper.picture(kind, props):
            drawn = picture
        else:
            tools += 1
            words = say("This part works only on a screen.")
            drawn = el("p", el("a", words, href=f"{name}.html"), class_="screen-only")
        widget.replace_with(_Markup(to_html(drawn)))
    return key, tools


def _numbered(question: paper.Question, number: str, id: str) -> tuple[Node, Node]:
    """A question and its key, each of which links to the other."""

    def part(own: str, other: str, label: object, advice: Child, body: Child) -> Node:
        top = el("p", el("a", str(label), href=f"#{other}"), " ", advice, class_="number")
        return el("div", top, body, id=own, class_="question", data_kind=question.kind)

    label = say("Exercise {number}", number=number)
    return (
        part(id, f"{id}-key", label, question.advice, question.asked),
        part(f"{id}-key", id, number, None, question.key),
    )


class _Markup(PreformattedString):
    """HTML that is written as it is, and so need not be parsed."""


def _kept(app: Sphinx, name: str) -> Path:
    return Path(app.doctreedir, PAGE, f"{name}.json")


def _keep_page(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["whole_course"] = PAGE
    names = [page.name for page in context["book"]]
    if name in names:
        prediction = Edition(context["edition"]).words(_PREDICTION)
        page = printed(context["body"], name, names.index(name) + 1, prediction)
        write_whole(_kept(app, name), json.dumps(asdict(page)).encode())


def _add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    book = app.config.html_context["book"]
    pages = {page.name: Printed(**json.loads(_kept(app, page.name).read_bytes())) for page in book}

    def link(found: re.Match[str]) -> str:
        """What is not printed is still on the site."""
        name, anchor = found.groups()
        here = unquote(name) in pages and pages[unquote(name)].text
        return found[0] if here else f"{name}.html#{anchor}".rstrip("#")

    for page in pages.values():
        page.text = _INNER_LINK.sub(link, page.text)
    text = "".join(page.text for page in pages.values())  # in which the theme sees what it needs
    context = {"printed": pages, "body": text, "css_text": _css_text}
    yield PAGE, context, "whole-course.html"


def _css_text(text: str) -> str:
    """For between quotes in a stylesheet."""
    return re.sub(r"[^\w ]", lambda found: f"\\{ord(found[0]):x} ", text)


def _check_name(app: Sphinx) -> None:
    for page in app.config.html_context["book"]:
        if page.name == PAGE:
            raise ExtensionError(f"{page.path}: rename this page. The printed course has its name.")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _check_name)
    app.connect("html-page-context", _keep_page)
    app.connect("html-collect-pages", _add_page)
