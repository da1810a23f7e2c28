"""One learner's progress as a file, to carry between devices, and between the site and Lab."""

import re
import time
from dataclasses import dataclass

from ginlib.course.progress.events import Event, read_document, write_events
from ginlib.course.progress.journal import LONGEST_NAME, Learner
from ginlib.storage.decoding import decode
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.typed import tidy_name

MOST_BYTES = 5_000_000  # about all that a browser will store


@dataclass(frozen=True)
class Backup:
    name: str
    events: list[Event]


def write_backup(learner: Learner) -> str:
    return write_events(learner.events, name=learner.name)


def file_name(learner: Learner) -> str:
    words = re.findall(r"\w+", learner.name)
    return "-".join(["gin-rummy-progress", *words, time.strftime("%Y-%m-%d")]) + ".json"


def read_backup(data: bytes, file: str) -> Backup:
    try:
        document = read_document(decode(data, limit=MOST_BYTES))
    except GinError as error:
        cause = error.phrase
    else:
        name = document.get("name")
        name = tidy_name(name)[:LONGEST_NAME].strip() if isinstance(name, str) else ""
        return Backup(name, document["events"])
    raise Unreadable(
        say(
            'Cannot load "{file}". {cause} Your progress here has not changed.',
            file=excerpt(file, 60),
            cause=cause,
        )
    )
