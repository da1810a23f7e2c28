"""A position that the learner has typed over a widget's example, which a reload must not lose."""

import json
from collections.abc import Mapping
from zlib import crc32

from ginlib.course.exercises.drafts import typed_fields
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Host, do
from ginlib.present.core.rule_controls import chosen_rules
from ginlib.rules.cards import Card
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.storage.store import MemoryStore
from ginlib.text.catalogue import say
from ginlib.text.markup import Child


class PositionDraft:
    """A form's fields by name, with "rules" and "upcard" among them. Each example has its own."""

    def __init__(self, host: Host, widget: str, example: Mapping[str, str]) -> None:
        self.example = dict(example)
        self._key = f"unfinished.{widget}.{crc32(json.dumps(self.example).encode()):08x}"
        self._replaced = f"{self._key}.replaced"  # by the example
        # A notebook's kernel outlives a reload, and its cell says which cards to start with.
        store = MemoryStore() if host.in_notebook else host.store
        self._saved = Saved(store, DRAFT, self._read, lambda fields: {"typed": fields})
        self.restored = self._saved.get(self._key)

    def _read(self, values: Values) -> dict[str, str]:
        typed = typed_fields(values["typed"])
        chosen_rules(typed["rules"])
        if typed["upcard"]:
            Card(typed["upcard"])
        return {name: typed[name] for name in self.example}

    def store(self, fields: Mapping[str, str]) -> None:
        if fields == self.example:
            self._saved.remove(self._key)
        else:
            self._saved.put(self._key, dict(fields))

    def swap(self, fields: Mapping[str, str]) -> dict[str, str]:
        """The example in place of the learner's position, or that position back again."""
        if fields == self.example:
            return self._saved.get(self._replaced) or self.example
        self._saved.put(self._replaced, dict(fields))
        return self.example

    def draw(self, fields: Mapping[str, str]) -> Child:
        """The page's words are about its example, so there is a way back. It calls `on_swap`."""
        own = fields != self.example
        label = say("Back to the example") if own else say("Back to what you typed")
        swap = ui.aside(ui.button(label, do("swap"), data_key="swap"))
        offered = own or self._saved.get(self._replaced)
        return [swap if offered else None, warnings(*self._saved.troubles(self._key))]
