"""Where a learner's work is kept: texts under keys, in the browser or in a folder.

A store has no locks. Writers that may run at once (two tabs, two notebooks) use different keys.
"""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ginlib.storage.files import write_whole
from ginlib.text.catalogue import Phrase, say

_KEY = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")  # a safe file name on every system


class Store:
    """Keeps texts for as long as the program runs. Subclasses keep them for longer.

    No method raises because storage fails: it sets `trouble`, and the work stays in memory.
    """

    def __init__(self) -> None:
        self.trouble: Phrase | None = None
        self.changes = 0  # grows with every change, so that a host knows when to redraw
        self.learner: str | None = None  # whose tab or notebook this is: no other can change it
        self._texts: dict[str, str] = {}

    def revision(self, *prefixes: str) -> object:
        """Differs once a key under one of these prefixes, such as "draft.", has changed.

        It is cheap to ask, and may differ for other reasons too.
        """
        return self.changes

    def keys(self, prefix: str = "") -> list[str]:
        return sorted(key for key in self._texts if key.startswith(prefix))

    def read(self, key: str) -> str | None:
        return self._texts.get(key)

    def write(self, key: str, text: str) -> None:
        self._texts[_checked(key)] = text
        self.changes += 1

    def delete(self, key: str) -> None:
        self._texts.pop(_checked(key), None)
        self.changes += 1

    def replace(self, old: Collection[str], new: Mapping[str, str]) -> None:
        """Write the new and delete the old, which stays stored if the new cannot be."""
        for key, text in new.items():
            self.write(key, text)
        for key in old:
            self.delete(key)


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise KeyError(f"not a key: {key!r}")
    return key


class MemoryStore(Store):
    """For tests, and for the first view that the book's build draws."""


class WatchedStore(Store):
    """Notes what is asked of it, so that a host knows which changes a widget would show."""

    def __init__(self) -> None:
        super().__init__()
        self._asked: set[str] = set()
        self._revisions: Counter[str] = Counter()  # by a key's first word

    @contextmanager
    def watching(self, asked: set[str]) -> Iterator[None]:
        """Add to this set each key that is asked for inside, or the prefix of several."""
        self._asked = asked
        try:
            yield
        finally:
            self._asked = set()

    def revision(self, *prefixes: str) -> object:
        self._asked.update(prefixes)
        return [self._revisions[_first_word(prefix)] for prefix in prefixes]

    def keys(self, prefix: str = "") -> list[str]:
        self._asked.add(prefix)
        return super().keys(prefix)

    def read(self, key: str) -> str | None:
        if f"{_first_word(key)}." not in self._asked:  # each log has a new key
            self._asked.add(key)
        return super().read(key)

    def write(self, key: str, text: str) -> None:
        self.receive({_checked(key): text})

    def delete(self, key: str) -> None:
        self.receive({_checked(key): None})

    def receive(self, changes: Mapping[str, str | None]) -> None:
        """Take in what has changed. `None` is a deleted key."""
        self.changes += len(changes)
        for key, text in changes.items():
            self._revisions[_first_word(key)] += 1
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text


def _first_word(key: str) -> str:
    return key.partition(".")[0]


class FolderStore(Store):
    """One file a key. Memory holds only what could not be written."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def revision(self, *prefixes: str) -> object:
        try:  # a file system's clock is coarse, so the names count too
            return self.changes, self.folder.stat().st_mtime_ns, os.listdir(self.folder)  # noqa: PTH208
        except OSError:
            return self.changes

    def keys(self, prefix: str = "") -> list[str]:
        names = set(super().keys(prefix))
        try:
            with os.scandir(self.folder) as entries:
                names |= {entry.name for entry in entries if entry.is_file()}
        except FileNotFoundError:
            pass
        except OSError as error:
            self._failed(error)
        return sorted(name for name in names if name.startswith(prefix) and _KEY.fullmatch(name))

    def read(self, key: str) -> str | None:
        if (unsaved := super().read(key)) is not None:
            return unsaved
        try:
            return (self.folder / _checked(key)).read_text("utf-8-sig", errors="replace")
        except FileNotFoundError:
            return None
        except OSError as error:
            self._failed(error)
            return None

    def write(self, key: str, text: str) -> None:
        super().write(key, text)
        for waiting, unsaved in list(self._texts.items()):
            try:
                write_whole(self.folder / waiting, unsaved.encode(errors="replace"))
            except OSError as error:
                self._failed(error)
            else:
                del self._texts[waiting]
        if not self._texts:
            self.trouble = None

    def replace(self, old: Collection[str], new: Mapping[str, str]) -> None:
        for key in old:
            self._texts.pop(key, None)
        super().replace((), new)
        if not any(key in self._texts for key in new):
            super().replace(old, {})

    def delete(self, key: str) -> None:
        super().delete(key)
        try:
            (self.folder / key).unlink(missing_ok=True)
        except OSError as error:
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        self.trouble = say(
            "Your work cannot be kept in {folder} ({cause}). You can carry on, "
            "but save a backup before you close the notebook.",
            folder=str(self.folder),
            cause=error.strerror or str(error),
        )
