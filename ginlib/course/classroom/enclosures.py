"""Finds hand-ins in a text: a whole file, or codes and files' texts among other words."""

import html
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ginlib.course.classroom import codes
from ginlib.storage.formats import HAND_IN
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable

LARGEST_MESSAGE = 2_000_000  # bytes

NONE_FOUND = say(
    "It holds no hand-in and no code. Ask the pupil for the file that the course saved."
)
_BROKEN_JSON = say("It is cut short, or was edited and is no longer JSON. Ask for it again.")


@dataclass(frozen=True)
class Enclosure:
    """Parsed JSON, or a code. Reading it is the slow part, so that waits until it is asked for."""

    content: Any
    is_code: bool = False
    is_whole: bool = False  # the text holds nothing else

    @property
    def format(self) -> object:
        return self.content.get("format") if isinstance(self.content, dict) else None

    def values(self) -> object:
        return codes.read_code(self.content) if self.is_code else self.content


def enclosures(text: str) -> list[Enclosure]:
    """At least one. An LMS wraps a message in HTML, and a chat wraps a file in a fence."""
    if not text.strip():
        raise Unreadable(say("It is empty. Ask the pupil for it again."))
    with suppress(ValueError, RecursionError):
        values = json.loads(text.strip().strip("`").removeprefix("json"))
        return [Enclosure(values, is_whole=True)]
    if len(text) > LARGEST_MESSAGE:
        raise Unreadable(_BROKEN_JSON)
    is_json = text.lstrip().startswith("{") and not text.lstrip().startswith("{\\rtf")
    if re.search(r"(?i)</(p|div|body|pre|span|w:t|text:p)>|<br\b|&nbsp;", text):
        text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    found = [Enclosure(code, is_code=True) for code in codes.codes_in(text)]
    for piece in re.split(rf'(?=\{{\s*"format"\s*:\s*"{HAND_IN.name}")', text)[1:]:
        values = None  # it is then listed as cut short
        with suppress(ValueError, RecursionError):
            values, _ = json.JSONDecoder().raw_decode(piece[: HAND_IN.most_bytes])
        found.append(Enclosure(values))
    if not found or (is_json and found == [Enclosure(None)]):
        raise Unreadable(_BROKEN_JSON if is_json else NONE_FOUND)
    return found
