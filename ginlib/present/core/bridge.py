"""The host of a page's presenters in the browser. It speaks JSON with the page's script."""

import json
from collections.abc import Mapping
from typing import Any

from ginlib.course.progress.summary import summary_of
from ginlib.present.core import waiting_taps
from ginlib.present.core.presenter import Host, Presenter, open_presenter
from ginlib.storage.store import WatchedStore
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


class BrowserStore(WatchedStore):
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

    def take_writes(self) -> dict[str, str | None]:
        """What the page has yet to store, in the order written."""
        writes, self._writes = self._writes, {}
        return writes


class Bridge:
    def __init__(self) -> None:
        self._store = BrowserStore()
        self._visits = 0
        self._summary_asked: set[str] = set()
        self._summary_due = True
        self._presenters: dict[int, Presenter] = {}
        self._asked: dict[int, set[str]] = {}  # of the store, by each widget

    def handle(self, text: str) -> str:
        """Open the widget if need be, carry out its message if it has one, and give its view.

        A request for no widget only asks whether Python has arrived.
        """
        request, store = json.loads(text), self._store
        if "id" not in request:
            return "{}"
        store.receive(request["changes"])
        store.trouble = _TROUBLES.get(request["trouble"])
        store.learner = request["learner"]
        if request["visits"] != self._visits:  # as if the page had been opened by the new link
            self._visits = request["visits"]
            self._presenters.clear()
        if "ours" in request:
            waiting_taps.replay_all(store, but=request["ours"])
        with store.watching(self._asked.setdefault(request["id"], set())):
            reply = self._reply(request)
        writes = store.take_writes()
        changed = [*request["changes"], *writes]
        others = self._asked.keys() - {request["id"]}
        stale = [id for id in sorted(others) if _touches(changed, self._asked[id])]
        answer = {"reply": reply, "writes": writes, "learner": store.learner, "stale": stale}
        self._summary_due |= _touches(changed, self._summary_asked)
        if self._summary_due and not store.trouble:
            with store.watching(self._summary_asked):
                answer["summary"], self._summary_due = summary_of(store), False
        return json.dumps(answer, separators=(",", ":"), check_circular=False)

    def _reply(self, request: Mapping[str, Any]) -> dict[str, Any] | None:
        id, name, props = request["id"], request["name"], request["props"]
        if id not in self._presenters:
            host = Host(self._store, request["url"], request["link"])
            self._presenters[id] = open_presenter(name, json.loads(props), host)
        presenter = self._presenters[id]
        if "key" in request:
            waiting_taps.carry_out(request["key"], request["message"], presenter)
        elif "message" in request:
            presenter.act(request["message"])
        if request.get("answered"):  # by an early reply
            presenter.take_effects()
            return None
        return presenter.reply()


def _touches(keys: list[str], asked: set[str]) -> bool:
    prefixes = tuple(asked)
    return any(key.startswith(prefixes) for key in keys)
