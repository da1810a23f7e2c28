"""Runs a presenter in a Jupyter kernel, as an ordinary ipywidgets widget."""

import json
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets
from IPython.display import display

from ginlib.languages.language import Language, language_in_use
from ginlib.present.core.presenter import Host, open_presenter, prerender
from ginlib.rules.cards import Card, Cards
from ginlib.rules.rule_set import Rules
from ginlib.settings import settings
from ginlib.storage.store import FolderStore
from ginlib.text.catalogue import say
from ginlib.text.markup import Node, el, to_html
from ginlib.widgets.assets import stylesheet, view_script
from ginlib.widgets.picture import picture

PROGRESS_FOLDER = "ginlib-progress"

# Lab has an error widget where anywidget is missing, and a bare line of text where a saved
# notebook was reopened and not yet run.
_NO_ANYWIDGET = ".jp-OutputArea-child:has(.jupyter-widgets-error-widget)"
_NOT_RUN = ".jp-OutputArea-child:has(> .jupyter-widgets):not(:has(.jupyter-widgets *))"
_SHOW_SPARE = f"""
:is({_NO_ANYWIDGET}, {_NOT_RUN}) + * .gin-spare {{ display: block !important; }}
{_NOT_RUN}:has(+ * .gin-spare) {{ display: none; }}"""

_shown: "WeakSet[Widget]" = WeakSet()


@cache
def _store(folder: Path) -> FolderStore:
    return FolderStore(folder / PROGRESS_FOLDER)


@cache
def _host(folder: Path, language: Language) -> Host:
    """Links lead to this language's edition of the site, if that is published."""
    book = settings()
    edition = language.folder if book.url and language.code in book.languages else ""
    return Host(_store(folder), book.url + edition)


def _as_json(value: object) -> object:
    """Props as a page can carry them."""
    if isinstance(value, Rules):
        return value.values()
    if isinstance(value, Card | Cards):
        return str(value)
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value


class Widget(anywidget.AnyWidget):
    _esm = view_script("lab.js", "lab_links.js")
    _css = stylesheet()
    _view = traitlets.Unicode().tag(sync=True)

    def __init__(self, name: str, props: dict[str, Any], **options: Any) -> None:
        self._props = {key: _as_json(value) for key, value in props.items()}
        self._presenter = open_presenter(name, self._props, _host(Path.cwd(), language_in_use()))
        super().__init__(_view=json.dumps(self._presenter.view()), **options)
        self.on_msg(self._receive)
        _shown.add(self)

    def _receive(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        store = self._presenter.host.store
        before = store.changes
        try:
            self._presenter.act(content["message"])
        finally:
            # The view waits for an answer, so even a fault of ours must send one.
            reply = self._presenter.reply()
            self._view = json.dumps(reply["view"])
            self.send({"to": content["from"], "reply": reply})
        self._acted()
        if store.changes != before:
            for widget in list(_shown):
                widget._redraw()

    def _acted(self) -> None:
        """Bring traits up to date with the presenter."""

    def _redraw(self) -> None:
        self._view = json.dumps(self._presenter.view())

    def prerender(self) -> Node:
        """The first view, for a page of the site."""
        return prerender(self._presenter.name, self._props)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and its cards as plain HTML for a front end that cannot show widgets."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/html": to_html(self._still()), "text/plain": repr(self)}, metadata

    def _ipython_display_(self) -> None:
        """The widget, then a hidden spare for when Lab tries to show the widget and fails."""
        data, metadata = self._repr_mimebundle_()
        spare = to_html(self._still().having(class_="gin-spare", style="display:none"))
        display(data, metadata=metadata, raw=True)
        display({"text/html": f"<style>{_SHOW_SPARE}</style>{spare}"}, raw=True)

    def _still(self) -> Node:
        advice = say(
            "To bring these cards to life, choose Run All Cells in the Run menu. If they stay "
            "still, this Jupyter lacks the widget extensions: run {command} where it is "
            "installed, then restart it.",
            command="pip install ipywidgets anywidget",
        )
        return el("div", el("p", advice), picture(self._presenter.view()))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget>"
