"""All that is one learner's as a file, to carry between devices, and between the site and Lab."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from ginlib.course.progress import logs
from ginlib.course.progress.events import Event, events_in, write_events, write_packed
from ginlib.course.progress.journal import LONGEST_NAME
from ginlib.course.progress.learner import Learner
from ginlib.storage import formats
from ginlib.storage.format import Damaged, Format, Values
from ginlib.storage.formats import PACKED_PROGRESS, PROGRESS
from ginlib.storage.store import Store
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.typed import tidy_name

MOST_BYTES = PROGRESS.most_bytes
LARGEST_PLAIN = 5_000_000  # all that the first release loads, and well within a message to a kernel
_NAME = re.compile(r"[a-z0-9._-]{0,160}")  # with its prefix and its learner, a key


@dataclass(frozen=True)
class Backup:
    name: str
    events: list[Event]
    saved: Mapping[Format, Mapping[str, str]]  # games, rounds and drafts: each text by its name


def saved_by(store: Store, learner: str) -> dict[Format, dict[str, str]]:
    """All that is stored for a learner besides their events."""
    found: dict[Format, dict[str, str]] = {}
    for format in formats.LEARNERS_OWN:
        prefix = format.key(learner)
        for key in [] if format in logs.FORMATS else store.keys(prefix):
            if (text := store.read(key)) is not None:
                found.setdefault(format, {})[key.removeprefix(prefix)] = text
    return found


def write_backup(store: Store, learner: Learner) -> str:
    more: dict[str, object] = {"name": learner.name}
    if saved := saved_by(store, learner.id):
        more["saved"] = {format.learner_prefix: texts for format, texts in saved.items()}
    plain = write_events(learner.events, **more)
    return plain if len(plain) <= LARGEST_PLAIN else write_packed(learner.events, **more)


def file_name(learner: Learner) -> str:
    words = re.findall(r"\w+", learner.name)
    return "-".join(["gin-rummy-progress", *words, time.strftime("%Y-%m-%d")]) + ".json"


def read_backup(data: bytes, file: str) -> Backup:
    try:
        values = _values(data)
        name = values.get("name")
        name = tidy_name(name)[:LONGEST_NAME].strip() if isinstance(name, str) else ""
        return Backup(name, events_in(values), _saved_in(values))
    except GinError as error:
        raise Unreadable(
            say(
                'Cannot load "{file}". {cause} Your progress here has not changed.',
                file=excerpt(file, 60),
                cause=error.phrase,
            )
        ) from None


def _values(data: bytes) -> Values:
    with suppress(Damaged):
        return PACKED_PROGRESS.read(data)
    return PROGRESS.read(data)


def _saved_in(values: Values) -> dict[Format, dict[str, str]]:
    known = {each.learner_prefix: each for each in formats.LEARNERS_OWN if each not in logs.FORMATS}
    saved = PROGRESS.field(values, "saved", dict, {})
    if saved.keys() - known.keys():
        raise PROGRESS.newer()
    for texts in saved.values():
        if not isinstance(texts, dict) or not all(
            _NAME.fullmatch(name) and isinstance(text, str) for name, text in texts.items()
        ):
            raise PROGRESS.damaged("saved")
    return {known[prefix]: texts for prefix, texts in saved.items()}
