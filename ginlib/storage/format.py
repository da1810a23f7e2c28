"""The one writer and reader of versioned data. `formats.py` declares each format."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from ginlib.storage.decoding import LARGEST_FILE, decode
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable

Values: TypeAlias = Mapping[str, Any]
T = TypeVar("T")


class Newer(Unreadable):
    """Written by a later release."""


class Damaged(Unreadable):
    """Cut short, changed by hand, or something else altogether."""


@dataclass(frozen=True, eq=False)
class Format:
    """
    >>> NOTE = Format("ginlib-note", say("Note"))
    >>> NOTE.write({"text": "7C"})
    '{"format":"ginlib-note","version":1,"text":"7C"}'
    >>> NOTE.read('{"format": "ginlib-note", "version": 2}')
    Traceback (most recent call last):
    ginlib.storage.format.Newer: Note: it was made by a newer edition of the course. Open it there.
    """

    name: str  # the data's "format"; empty where the key or the link that holds it says enough
    title: Phrase  # what a message calls it
    version: int = 1
    most_bytes: int = LARGEST_FILE
    foreign: Phrase | None = None  # what to say of another kind of file, if it can be chosen
    learner_prefix: str = ""  # for what is a learner's: it is then backed up and erased with them
    spaced: bool = False  # a space after each comma and colon

    def key(self, learner: str, name: str = "") -> str:
        """Where a learner's item is stored. With no name, what all such keys start with."""
        if not self.learner_prefix:
            raise KeyError(f"{self.title} is not declared as a learner's")
        return f"{self.learner_prefix}.{learner}.{name}"

    def stamp(self, values: Values) -> dict[str, Any]:
        named = {"format": self.name} if self.name else {}
        return {**named, "version": self.version, **values}

    def write(self, values: Values) -> str:
        """As JSON, in ASCII, so that saving it in an old code page cannot garble a name."""
        separators = None if self.spaced else (",", ":")
        return json.dumps(self.stamp(values), separators=separators, default=str)

    def read(self, data: bytes | str) -> Values:
        text = decode(data, limit=self.most_bytes).strip()
        if text.startswith("```"):  # as copied from a chat
            text = text.strip("`").removeprefix("json")
        try:
            values = json.loads(text)
        except (ValueError, RecursionError):
            raise (self.damaged() if self.name in text else self.not_this()) from None
        return self.check(values)

    def check(self, values: object) -> Values:
        """Values that are already parsed, if they are of this format and of a known version."""
        if not isinstance(values, Mapping) or (self.name and values.get("format") != self.name):
            raise self.not_this()
        self.check_version(values.get("version"))
        return values

    def check_version(self, version: object) -> None:
        if type(version) is not int or version < 1:
            raise self.damaged("version")
        if version > self.version:
            raise self.newer()

    def field(self, values: Values, name: str, kind: type[T], default: T | None = None) -> T:
        """One value, of exactly this type: `True` is no number."""
        value = values.get(name, default)
        if type(value) is not kind:
            raise self.damaged(name)
        return value

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Inside, values of the wrong shape are damage, and never a traceback."""
        try:
            yield
        except GinError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self.damaged() from None

    def newer(self) -> Newer:
        return Newer(
            say(
                "{what}: it was made by a newer edition of the course. Open it there.",
                what=self.title,
            )
        )

    def damaged(self, field: str = "") -> Damaged:
        if field:
            return Damaged(
                say(
                    '{what}: its "{field}" is missing or damaged. Mend it, or open another copy.',
                    what=self.title,
                    field=field,
                )
            )
        return Damaged(
            say(
                "{what}: it is cut short or damaged. Open another copy, or ask for it again.",
                what=self.title,
            )
        )

    def not_this(self) -> Damaged:
        return Damaged(self.foreign) if self.foreign else self.damaged()

    def left_alone(self, error: GinError) -> Phrase:
        """What a page says of an item in its store that cannot be read."""
        if isinstance(error, Newer):
            return say(
                "{what}: something here was saved by a newer edition of the course. It has been "
                "left as it is, and new work is saved beside it.",
                what=self.title,
            )
        return say(
            "{what}: something saved here is damaged. It has been left as it is, and new work is "
            "saved beside it.",
            what=self.title,
        )
