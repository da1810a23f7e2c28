"""The host of a page's presenters in the browser. It speaks JSON with the page's script."""

import json
from collections.abc import Mapping

from ginlib.course.progress.summary import summary_of
from ginlib.present.core.presenter import Host, Presenter, open_presenter
from ginlib.storage.store import Store
from ginlib.text.catalogue import say

_TROUBLES = {
    "blocked": say(
        "This browser does not let the course keep your work. You can carry on, "
        "but save a backup before you leave this page."
    ),
    "full": say(
        "This browser's storage is full, so your latest work is not kept. You can carry on, "
        "but save a backup before you leave this page."
    ),
}


class BrowserStore(Store):
    """A mirror of the page's localStorage, which a worker cannot reach. None is a deleted key.

    The page stores all the writes of one request or none, which is what `replace` needs.
    """

    def __init__(self) -> None:
        super().__init__()
        self._writes: dict[str, str | None] = {}

    def write(self, key: str, text: str) -> None:
        super().write(key, text)
        self._writes[key] = text

    def delete(self, key: str) -> None:
        super().delete(key)
        self._writes[key] = None

    def receive(self, changes: Mapping[str, str | None], trouble: str | None) -> None:
        """Take in what the page found in storage."""
        self.trouble = _TROUBLES[trouble] if trouble else None
        self.changes += len(changes)
        for key, text in changes.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def take_writes(self) -> dict[str, str | None]:
        """What the page has yet to store, in the order written."""
        writes, self._writes = self._writes, {}
        return writes


class Bridge:
    def __init__(self) -> None:
        self._store = BrowserStore()
        self._visits = 0
        self._summarised: object = None  # the revision of the store
        self._presenters: dict[int, Presenter] = {}

    def handle(self, text: str) -> str:
        """Open the widget if need be, carry out its message if it has one, and give its view."""
        request = json.loads(text)
        self._store.receive(request["changes"], request["trouble"])
        self._store.learner = request["learner"]
        if request["visits"] != self._visits:  # as if the page had been opened by the new link
            self._visits = request["visits"]
            self._presenters.clear()
        if request["id"] not in self._presenters:
            host = Host(self._store, request["url"], request["link"])
            props = json.loads(request["props"])
            self._presenters[request["id"]] = open_presenter(request["name"], props, host)
        presenter = self._presenters[request["id"]]
        if "message" in request:
            presenter.act(request["message"])
        reply: dict[str, object] = {"reply": presenter.reply(), "writes": self._store.take_writes()}
        reply["learner"] = self._store.learner
        if self._summarised != self._store.revision() and not self._store.trouble:
            self._summarised, reply["summary"] = self._store.revision(), summary_of(self._store)
        return json.dumps(reply, separators=(",", ":"), check_circular=False)
