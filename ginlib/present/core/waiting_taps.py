"""Taps that were made before Python arrived, on this page or on one that the reader has left.

`before_python.js` stores each under a key of its own, and the keys sort in the order of the taps.
A tap's key is deleted with the same batch of writes that records it, so it counts once.
"""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from ginlib.course.progress.journal import journal_of
from ginlib.present.core.presenter import Host, Presenter, open_presenter
from ginlib.storage.format import Values
from ginlib.storage.formats import WAITING_TAP
from ginlib.storage.store import Store
from ginlib.text.errors import GinError

PREFIX = "waiting."


@dataclass(frozen=True)
class Tap:
    learner: str | None  # `None` from a tab that has yet to be told whose it is
    name: str
    props: str
    digest: str  # of the widget's subject
    message: Values

    @classmethod
    def read(cls, text: str) -> "Tap":
        values = WAITING_TAP.read(text)
        name, props, digest = (
            WAITING_TAP.field(values, n, str) for n in ("name", "props", "digest")
        )
        learner = WAITING_TAP.field(values, "learner", str) or None
        return cls(learner, name, props, digest, WAITING_TAP.field(values, "message", dict))


def carry_out(key: str, message: Values, presenter: Presenter) -> None:
    """Unless another tab has done so."""
    store = presenter.host.store
    if store.read(key) is not None:
        store.delete(key)
        with journal_of(store).once_for(key.rpartition(".")[2]):
            presenter.act(message)


def replay_all(store: Store, *, but: Collection[str | None]) -> None:
    """Those of other pages, each for the learner who made it. What is newer or damaged stays."""
    presenters: dict[tuple[str, str, str], Presenter] = {}
    own = store.learner
    for key in store.keys(PREFIX):
        if key in but:
            continue
        try:
            tap = Tap.read(store.read(key) or "")
        except GinError:
            continue
        store.learner = learner = tap.learner or journal_of(store).read().last_chosen.id
        # A later edition may lack the widget or the action. That must not stop every page.
        with suppress(Exception):
            if (widget := (learner, tap.name, tap.props)) not in presenters:
                presenters[widget] = open_presenter(tap.name, json.loads(tap.props), Host(store))
            if tap.digest == presenters[widget].subject().digest:
                carry_out(key, tap.message, presenters[widget])
        store.learner = own
        store.delete(key)
