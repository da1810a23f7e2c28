"""The least presenter that stores anything. test_site_storage.py ships it in a copy of the site."""

from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Presenter, do
from ginlib.text.markup import el


class Tally(Presenter):
    name = "tally"

    def on_add(self):
        self.host.store.write("tally", (self.host.store.read("tally") or "") + "I")

    def on_reset(self):
        self.host.store.delete("tally")

    def on_crash(self):
        raise RuntimeError("a planted fault")

    def body(self):
        return [
            self.status(self.host.store.read("tally") or "none"),
            el("p", self.host.store.trouble, class_="trouble"),
            [ui.button(action, do(action)) for action in ("add", "reset", "crash")],
        ]
