"""Things of one format in a store, which another tab may change at any time."""

from collections.abc import Callable
from itertools import chain, count
from typing import Generic, TypeVar

from ginlib.storage.format import Format, Values
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase
from ginlib.text.errors import GinError

BESIDE = "--"  # "house-rules--2" stands in for a "house-rules" that cannot be read
T = TypeVar("T")


class Saved(Generic[T]):
    """A key each. What is newer or damaged stays where it is, and new work goes beside it."""

    def __init__(
        self,
        store: Store,
        format: Format,
        read: Callable[[Values], T],
        write: Callable[[T], Values],
    ) -> None:
        self.store, self.format, self._read, self._write = store, format, read, write
        self._known: dict[str, tuple[str, T | GinError]] = {}

    def get(self, key: str) -> T | None:
        found = self._at(self._place(key))
        return None if isinstance(found, GinError) else found

    def put(self, key: str, thing: T) -> None:
        place, text = self._place(key), self.format.write(self._write(thing))
        if self.store.read(place) != text:
            self.store.write(place, text)
        self._known[place] = text, thing

    def remove(self, key: str) -> None:
        if self.get(key) is not None:
            self.store.delete(self._place(key))

    def all(self, prefix: str) -> dict[str, T]:
        keys = dict.fromkeys(key.partition(BESIDE)[0] for key in self.store.keys(prefix))
        return {key: thing for key in keys if (thing := self.get(key)) is not None}

    def unreadable(self, prefix: str) -> dict[str, GinError]:
        """Why each such item cannot be read, by its key in the store."""
        found = ((key, self._at(key)) for key in self.store.keys(prefix))
        return {key: error for key, error in found if isinstance(error, GinError)}

    def troubles(self, prefix: str) -> list[Phrase]:
        """For the page to show, each sentence once."""
        said = map(self.format.left_alone, self.unreadable(prefix).values())
        return list({each.message: each for each in said}.values())

    def _place(self, key: str) -> str:
        """The first that holds something readable, or else the first that is free."""
        beside = (f"{key}{BESIDE}{number}" for number in count(2))
        for place in [key] if self._readable(key) else self.store.keys(key + BESIDE):
            if self._readable(place):
                return place
        return next(place for place in chain([key], beside) if self._at(place) is None)

    def _readable(self, place: str) -> bool:
        return not isinstance(self._at(place), GinError | None)

    def _at(self, place: str) -> T | GinError | None:
        if (text := self.store.read(place)) is None:
            return None
        if place not in self._known or self._known[place][0] != text:
            try:
                with self.format.reading():
                    self._known[place] = text, self._read(self.format.read(text))
            except GinError as error:
                self._known[place] = text, error
        return self._known[place][1]
