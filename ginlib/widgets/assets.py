"""The one JavaScript view and its stylesheet, as text."""

import re
from functools import cache
from pathlib import Path

from ginlib import present
from ginlib.text.drawing import card_stylesheet

STATIC = Path(__file__).with_name("static")
VIEW_MODULES = (
    *("patch", "keys", "announce", "effects", "once", "inputs", "editor"),
    *("motion", "drag", "full_screen", "back", "slides", "view"),
)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def stylesheet() -> str:
    """Cards, then what all widgets share, then each feature's own sheets."""
    found = Path(present.__file__).parent.glob("*/*.css")
    sheets = sorted(found, key=lambda path: (path.name != "widgets.css", path.name))
    return "\n".join([card_stylesheet(), *(path.read_text("utf-8") for path in sheets)])


@cache
def view_script(*more: str) -> str:
    """The view, and these modules after it, as one module: anywidget cannot follow imports."""
    joined = "\n".join(map(_read, [*(f"{name}.js" for name in VIEW_MODULES), *more]))
    return re.sub(r'(?m)^import \{[^}]*\} from "\./[\w-]+\.js";\n', "", joined)
