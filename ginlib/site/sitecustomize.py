"""The first thing that Python runs in the browser: a quicker start, and imports that download.

parts.py ships it, and worker.js supplies the device that downloads.
"""
# ruff: noqa: PTH110, PTH123 (to import pathlib here would be to compile it twice)

import os
import sys
import zipimport
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType

INDEX: dict[str, str] = {}  # INDEX
"""The part that holds each file that a page does not start with. The build writes it in."""

PUT_OFF = ("asyncio", "pyodide.webloop")
_HELD: list[object] = []


class LaterParts:
    """The last of Python's finders. It fetches the part that holds a module, and unpacks it."""

    def __init__(self, index: dict[str, str], root: str = "") -> None:
        self._index, self._root = index, root

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        file = next((f for f in (f"{stem}/__init__.py", f"{stem}.py") if f in self._index), None)
        if file is None:
            return None
        if not os.path.exists(place := f"{self._root}/book/{file}"):
            self._unpack(self._index[file], file)
        return spec_from_file_location(name, place)

    def _unpack(self, part: str, file: str) -> None:
        from zipfile import ZipFile

        with ZipFile(self._fetched(part, file)) as archive:
            # Few want more than a little of the whole standard library.
            wanted = [file] if part == "python_stdlib.zip" else None
            archive.extractall(f"{self._root}/book", wanted)

    def _fetched(self, part: str, file: str) -> str:
        if not os.path.exists(place := f"{self._root}/{part}"):
            with open(f"{self._root}/dev/download", "wb", buffering=0) as device:
                device.write(f"{part} {file}".encode())
        if not os.path.exists(place):
            # Not an ImportError, which many modules take as leave to do without.
            from ginlib.text.catalogue import say
            from ginlib.text.errors import GinError

            raise GinError(
                say(
                    "A part of the course could not be downloaded. Check the connection, and try "
                    "again."
                )
            )
        return place


def compile_once() -> None:
    """zipimport compiles each module twice, the first time only to learn its file's name."""
    compile_module = vars(zipimport)["_get_module_code"]
    compiled: dict[str, object] = {}

    def code_of(importer: object, name: str) -> object:
        if name in compiled:
            return compiled.pop(name)
        compiled[name] = compile_module(importer, name)
        return compiled[name]

    vars(zipimport)["_get_module_code"] = code_of


def put_off_asyncio() -> None:
    """Pyodide imports it for an event loop that no page uses, which is much of its start."""

    def hold_scheduler() -> None:
        """A memory can be kept only if it refers to JavaScript as the real module makes it do."""
        _HELD.append(__import__("pyodide_js._api", fromlist=["scheduleCallback"]).scheduleCallback)

    for name in PUT_OFF:
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = hold_scheduler


def allow_asyncio() -> None:
    """Once Pyodide has started, whoever imports it gets the real one."""
    for name in PUT_OFF:
        del sys.modules[name]


if __name__ == "sitecustomize":
    compile_once()
    put_off_asyncio()
    sys.meta_path.append(LaterParts(INDEX))
