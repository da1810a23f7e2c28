"""Where a learner's work is kept: texts under keys, in the browser or in a folder.

A store has no locks. Writers that may run at once (two tabs, two notebooks) use different keys.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from ginlib.text.catalogue import Phrase, say

_KEY = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")  # a safe file name on every system


class Store:
    """Keeps texts for as long as the program runs. Subclasses keep them for longer.

    No method raises because storage fails: it sets `trouble`, and the work stays in memory.
    """

    def __init__(self) -> None:
        self.trouble: Phrase | None = None
        self.changes = 0  # grows with every change, so that a host knows when to redraw
        self._texts: dict[str, str] = {}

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


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise KeyError(f"not a key: {key!r}")
    return key


class MemoryStore(Store):
    """For tests, and for the first view that the book's build draws."""


class FolderStore(Store):
    """One file a key. Memory holds only what could not be written."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def keys(self, prefix: str = "") -> list[str]:
        names = set(super().keys(prefix))
        try:
            names |= {path.name for path in self.folder.iterdir() if path.is_file()}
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
        draft = self.folder / f".{key}.{os.getpid()}"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft.write_text(text, "utf-8", errors="replace")
            draft.replace(self.folder / key)  # all or nothing, even if the kernel dies
        except OSError as error:
            self._failed(error)
            with suppress(OSError):
                draft.unlink()
        else:
            del self._texts[key]
            if not self._texts:
                self.trouble = None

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
