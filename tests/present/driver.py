"""Uses a presenter as a learner does: only through what its view offers."""

import json
from base64 import b64encode

from ginlib.present.core.presenter import Host, open_presenter
from ginlib.text.markup import Node, walk


def text_of(node):
    """What a view reads as, with a drawn card as its spoken name in brackets."""
    if isinstance(node, str):
        return node
    if node.attributes.get("role") == "img" or "data-card" in node.attributes:
        return f"[{node.attributes['aria-label']}]"
    text = "".join(map(text_of, node.children))
    return text + " " if node.tag in ("p", "div", "li", "td", "th") else text


class Driver:
    clipboard_works = True

    def __init__(self, name, host=None, **props):
        self.host = host or Host(site_url="https://example.org/gin/")
        self.presenter = open_presenter(name, props, self.host)
        self.effects = []

    def find(self, tag=None, **attributes) -> list[Node]:
        wanted = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
        return [
            node
            for node in walk(self.presenter.view())
            if tag in (None, node.tag) and wanted.items() <= node.attributes.items()
        ]

    @property
    def text(self):
        return " ".join(text_of(self.presenter.view()).split())

    @property
    def status(self):
        (status,) = self.find(role="status")
        return " ".join(text_of(status).split())

    def use(self, control, *given):
        assert "disabled" not in control.attributes
        message = {"do": json.loads(control.attributes["data-do"])}
        self.presenter.act(message | ({"input": given[0]} if given else {}))
        self.effects = json.loads(json.dumps(self.presenter.reply()))["effects"]
        if any(effect["kind"] == "copy" for effect in self.effects):
            self.presenter.act({"do": ["copied"], "input": self.clipboard_works})
        return self

    def type(self, **typed):
        """Type into these fields, and submit nothing."""
        form, fields = self._filled(typed)
        if action := form.attributes.get("data-typing"):
            self.presenter.act({"do": json.loads(action), "input": fields, "typing": True})
        return self

    def tap(self, cards, *, place=0):
        """Tap each card; `place=-1` takes the last one drawn, such as the deck's."""
        for code in cards.split():
            self.use(self.find("button", data_card=code)[place])
        return self

    def drag(self, name, **target):
        """Drop what has this `data-drag` on the target with these attributes, as drag.js does."""
        assert self.find(data_drag=name)
        action = json.loads(self.find(**target)[0].attributes["data-drop"])
        self.presenter.act({"do": [*action, name]})
        return self

    def press(self, label):
        found = [node for node in self.find("button") if text_of(node).lstrip().startswith(label)]
        assert found, f"no button {label!r} in: {self.text}"
        return self.use(found[0])

    def submit(self, **typed):
        """Submit the form that has these fields; the others keep what they show."""
        return self.use(*self._filled(typed))

    def _filled(self, typed):
        for form in self.find("form"):
            fields = {n.attributes["name"]: _value(n) for n in walk(form) if "name" in n.attributes}
            if typed.keys() <= fields.keys():
                return form, {k: v for k, v in (fields | typed).items() if v is not None}
        raise AssertionError(f"no form has {list(typed)}")

    def choose(self, option):
        """Choose from whichever menu has this option."""
        for menu in self.find("select"):
            for item in menu.children:
                if text_of(item) == option and "data-do" in menu.attributes:
                    return self.use(menu, item.attributes["value"])
        raise AssertionError(f"no menu has {option!r}")

    def upload(self, files, *, place=0):
        """Choose files, given as bytes by name."""
        chooser = self.find("input", type="file")[place]
        most = int(chooser.attributes["data-most-bytes"])
        sent = [
            {"name": name, "size": len(data), "data": b64encode(data).decode()}
            | ({"data": None} if len(data) > most else {})
            for name, data in files.items()
        ]
        return self.use(chooser, sent)


def _value(field):
    if field.tag == "select":
        chosen = [item for item in field.children if "selected" in item.attributes]
        return (chosen or field.children)[0].attributes["value"]
    if field.attributes.get("type") == "checkbox" and "checked" not in field.attributes:
        return None
    return field.attributes.get("value", "")
