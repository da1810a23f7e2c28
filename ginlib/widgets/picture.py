"""A view as a still picture, in the HTML that JupyterLab shows even in an untrusted notebook.

There Lab strips stylesheets, SVG and ARIA. Text, titles, images and most inline styles survive.
Outside the baize nothing sets a colour of its own, so a picture suits the light and the dark theme.
"""

from ginlib.text.catalogue import say
from ginlib.text.courts import COURTS, face_address
from ginlib.text.markup import Child, Node, el, walk
from ginlib.text.names import SYMBOLS

_INK = {"S": "#111", "C": "#111", "H": "#c4161c", "D": "#c4161c"}
_NOT_EMOJI = "\ufe0e"
_EDGE = "border:1px solid #888;border-radius:4px"
_PAPER = f"background:#fffdf7;{_EDGE}"
_CARD = "display:inline-block;width:38px;height:54px"
_CORNER = "font-size:17px;line-height:20px;text-align:left;white-space:nowrap"
_LARGE_SUIT = "display:block;font-size:28px;line-height:30px;text-align:center"
_BOX = f"display:inline-block;margin:3px;padding:2px 9px;{_EDGE}"
_ROW = "display:flex;flex-wrap:wrap;justify-content:center;gap:4px;margin:3px 0"
_COLUMN = "display:flex;flex-direction:column;align-items:center;margin:0 3px"
_BAIZE = "background:#17593f;color:#fff;padding:10px;margin:6px 0;border-radius:12px"
_SERIES = {"gin-series-0": "#2e8b62", "gin-series-1": "#c98a1b"}

# By tag or by class.
_STYLES = {
    "table": "width:100%;margin:6px 0;table-layout:auto",
    **dict.fromkeys(("th", "td"), "text-align:left"),
    "small": "margin:0 4px",
    **dict.fromkeys(("gin-row", "gin-groups", "gin-fan", "gin-felt-row", "gin-felt-backs"), _ROW),
    **dict.fromkeys(("gin-felt-piles", "gin-felt-fan", "gin-felt-plate", "gin-felt-top"), _ROW),
    **dict.fromkeys(("gin-felt-shown", "gin-felt-sum"), f"{_ROW};gap:4px 12px"),
    **dict.fromkeys(("gin-baize", "gin-felt"), f"{_BAIZE};text-align:center"),
    **dict.fromkeys(("gin-heading", "gin-prompt", "gin-title"), "font-weight:bold;margin:6px 0"),
    **dict.fromkeys(("gin-section-title", "gin-felt-title"), "font-weight:bold;margin:6px 0"),
    **dict.fromkeys(("gin-captioned", "gin-felt-pile"), _COLUMN),
    "gin-felt-bracket": "display:block;border-top:1px solid #fff;margin-top:3px",
    "gin-group": f"padding:5px;{_EDGE}",
    "gin-group-deadwood": "border-style:dashed",
    "gin-group-layoff": "border-color:#ffd35c",
    "gin-group-wrong": "border:2px dotted #ffb4a8",
    "gin-button": f"{_BOX};opacity:0.75",
    "gin-field": "display:block;margin:3px 0",
    "gin-chart-bar": "width:50%",
    "gin-together": "white-space:nowrap",
}
_LEFT_OUT = {
    *("gin-aside", "gin-print-only", "gin-dots", "gin-hand-actions", "gin-score-blank"),
    "gin-felt-prize",
}
_TAGS = {"a": "span", "button": "span", "label": "span", "form": "div", "details": "div"}


def picture(view: Node) -> Node:
    return el("div", _still(view), style="max-width:46em")


def inline_card(card: Node) -> Node:
    return _face(card, _index(card), "padding:0 3px")


def _still(node: Node | str) -> Child:
    if isinstance(node, str):
        return node
    attributes, classes = node.attributes, _classes(node)
    closed = node.tag == "details" and "open" not in attributes
    if closed or "hidden" in attributes or _LEFT_OUT.intersection(classes):
        return None
    if "gin-inline" in classes:
        return inline_card(node)
    if "gin-card" in classes:
        return _card(node)
    if node.tag == "svg":
        return SYMBOLS[suit] + _NOT_EMOJI if (suit := _suit(node)) else _bar(node)
    if node.tag in ("input", "select", "textarea"):
        return _field(node)
    style = ";".join(_STYLES[name] for name in (node.tag, *classes) if name in _STYLES)
    still = el(
        _TAGS.get(node.tag, "p" if node.tag == "summary" else node.tag),
        map(_still, node.children),
        style=style or None,
        **{name: attributes.get(name) for name in ("colspan", "rowspan", "scope", "lang")},
    )
    return still if still.children or node.tag in ("td", "th", "br") else None


def _classes(node: Node) -> list[str]:
    return node.attributes.get("class", "").split()


def _suit(node: Node) -> str:
    return next((suit for suit in SYMBOLS if f"gin-{suit}" in _classes(node)), "")


def _card(card: Node) -> Node:
    if suit := _suit(card):
        mark = ";outline:3px solid #ffd35c" * ("gin-marked" in _classes(card))
        face = _face(card, _printed(*_index(card), _INK[suit]), f"{_CARD};{_CORNER}{mark}")
        return face.having(role="img", aria_label=face.attributes.get("title"))
    if "gin-back" not in _classes(card):
        return el("b", style=f"{_CARD};{_EDGE}")
    style = f"{_CARD};background:#8c2330;{_EDGE}"
    return el("b", title=card.attributes.get("aria-label", say("a face-down card")), style=style)


def _printed(rank: str, symbol: str, ink: str) -> Child:
    if rank not in COURTS:
        return [el("span", rank, style="margin-left:2px"), el("span", symbol, style=_LARGE_SUIT)]
    return [
        el("span", rank, el("br"), symbol, style="float:left;width:0;margin:0 -2px 0 2px"),
        el("img", src=face_address(rank, ink), alt="", width=38, height=54, style="margin:0"),
    ]


def _index(card: Node) -> tuple[str, str]:
    """The rank and the suit, which is a character: it is read aloud where no label survives."""
    rank = next(part.children[0] for part in walk(card) if "gin-rank" in _classes(part))
    return str(rank), SYMBOLS[_suit(card)] + _NOT_EMOJI


def _face(card: Node, printed: Child, style: str) -> Node:
    name = card.attributes.get("aria-label")
    return el("b", printed, title=name, style=f"color:{_INK[_suit(card)]};{_PAPER};{style}")


def _field(field: Node) -> Child:
    attributes = field.attributes
    if attributes.get("type") in ("file", "hidden"):
        return None
    if attributes.get("type") in ("checkbox", "radio"):
        return "☑ " if "checked" in attributes else "☐ "
    options = [each for each in walk(field) if each.tag == "option"]
    chosen = next((each for each in options if "selected" in each.attributes), None)
    words = (chosen or options[0]).children if options else attributes.get("value")
    return el("span", words or "\xa0", style=f"{_BOX};min-width:3em")


def _bar(svg: Node) -> Child:
    """A chart's bar, with its interval beneath it."""
    parts = []
    for shape in walk(svg):
        at = shape.attributes
        if shape.tag == "rect" and (colour := _SERIES.get(at.get("class", ""))):
            parts.append(
                f"margin-left:{at['x']};width:{at['width']};height:14px;background:{colour}"
            )
        elif shape.tag == "line" and at["x1"] != at["x2"]:
            width = float(at["x2"].rstrip("%")) - float(at["x1"].rstrip("%"))
            parts.append(f"margin-left:{at['x1']};width:{width:.1f}%;border-top:2px solid #888")
    return [el("div", style=style) for style in parts]
