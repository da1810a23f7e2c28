"""Formulas become MathML as the book is built, so a page needs no script and no font for them."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from docutils import nodes
from latex2mathml.commands import MATRICES
from latex2mathml.converter import convert_to_element
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

_logger = logging.getLogger(__name__)
# latex2mathml lays out only align*; Sphinx gives the number.
_ROWS = re.compile(r"\\(begin|end)\{(?:align|aligned|eqnarray|gather|gathered|multline)\*?\}")
_IGNORED = re.compile(r"\\(?:begin|end)\{equation\*?\}|\\nonumber\b|\\notag\b")
# Such as 15{,}820 or 15.820.024, which would be spaced, and read aloud, as several numbers.
_GROUPED = re.compile(r"(?<![\d^_])(?<!frac)\d+(?:(?:\{,\}\d+)+(?:\.\d+)?|(?:\.\d{3}){2,})")
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2}


def mathml(tex: str, *, block: bool = False) -> str:
    """Raises ValueError for what would be drawn wrongly, which latex2mathml mostly lets pass."""
    tex = _ROWS.sub(r"\\\1{align*}", _IGNORED.sub("", tex)).strip()
    if block and r"\begin" not in tex and re.search(r"\\\\|(?<!\\)&|\n\s*\n", tex):
        rows = r"\\".join(re.split(r"\n\s*\n", tex))
        tex = rf"\begin{{align*}}{rows}\end{{align*}}"
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if f"\\{name}" not in MATRICES:
            raise ValueError(f"the environment {name} is not known")
    braces = re.sub(r"\\.", "", tex)
    if braces.count("{") != braces.count("}"):
        raise ValueError("its braces do not pair up")
    tex = _GROUPED.sub(_as_one_number, tex)
    try:
        formula = convert_to_element(tex, display="block" if block else "inline")
    except Exception as error:  # its errors share no class, and have no message
        raise ValueError(f"it is not whole ({type(error).__name__})") from None
    del formula.attrib["xmlns"]
    for part in formula.iter():
        _check(part)
        if part.tag == "mtext" and re.fullmatch(r"\d[\d,.]*", part.text or ""):
            part.tag = "mn"
        part.text = part.text and html.unescape(part.text)  # so that it is escaped just once
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _as_one_number(found: re.Match[str]) -> str:
    number = found[0].replace("{,}", ",")
    in_words = re.search(r"\\text\w*\{[^}]*$", found.string[: found.start()])
    return number if in_words else rf"\text{{{number}}}"


def _check(part: Element) -> None:
    if part.tag != "mtext" and (part.text or "").startswith("\\"):
        raise ValueError(f"the command {part.text} is not known")
    if len(part) != _ARGUMENTS.get(part.tag, len(part)):
        raise ValueError("a fraction, root or index lacks a part")


def _drawn(node: nodes.Element) -> str:
    try:
        return mathml(node.astext(), block=isinstance(node, nodes.math_block))
    except ValueError as error:
        tex = " ".join(node.astext().split())
        _logger.warning("the formula %s cannot be drawn: %s.", tex, error, location=node)
        return f"<code>{html.escape(tex)}</code>"


def _visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_drawn(node))
    raise nodes.SkipNode


def _visit_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    """A long formula scrolls by itself, by keyboard too."""
    writer.body.append(writer.starttag(node, "div", CLASS="formula", tabindex=0) + _drawn(node))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def _choose(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = config.html_math_renderer or "mathml"


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit_inline, None), (_visit_block, None))
    app.connect("config-inited", _choose)
