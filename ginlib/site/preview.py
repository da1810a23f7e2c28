"""The book as `ginlib serve` shows it: rebuilt at each save, with any error on the page."""

import json
import os
import shutil
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from ginlib.settings import BookError
from ginlib.site import offline, output, runtime, server, sources
from ginlib.site.assets import THEME
from ginlib.site.build import editions
from ginlib.site.typesetter import Typesetter
from ginlib.text.errors import GinError

_STATE = "/_preview"  # as preview.js asks for it
_PAUSE = 0.1
_PATIENCE = 5
"""Seconds after which a new save ends a run, which a cell may have sent into an endless loop."""
_NO_BOOK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>ginlib</title><body>'


class Preview:
    def __init__(self, root: Path, more_languages: Sequence[str], port: int) -> None:
        self._root, self._more = root, more_languages
        folder = runtime.cache_folder() / "previews" / output.digest(f"{root} {port}".encode())[:12]
        self.site = folder / "site"
        # Sphinx works on a copy of its last good run, so a failed or stopped one leaves no trace.
        self._good, self._trial = folder / "good", folder.resolve() / "trial"
        self._typesetters: list[Typesetter] = []
        self._common = ""
        self._worker = b""
        self._places = sources.places(root)
        self._saves = self._last_saves()
        self.release = self.problems = ""

    def prepare(self) -> None:
        """Build, unless the last preview is still good."""
        if output.is_current(self.site, source := sources.fingerprint(self._root, self._more)):
            self.release = source[:16]
        else:
            shutil.rmtree(self.site, ignore_errors=True)  # our own cache
            self.rebuild()

    def watch(self) -> None:
        """Rebuild at each save, for ever."""
        if not self._typesetters and not self.problems:
            self.rebuild()  # so that the first save is as quick as any other
        while True:
            time.sleep(_PAUSE)
            if self._last_saves() != self._saves:
                self.rebuild()

    def rebuild(self) -> None:
        try:
            self._saves = self._last_saves()
            if (places := sources.places(self._root)) != self._places:
                self._places = places
                self._saves = self._last_saves()
            self._publish()
        except _Overtaken:
            self.close()
        except (GinError, OSError) as error:
            self.problems = str(error)
            print(error, file=sys.stderr)
        finally:
            shutil.rmtree(self._trial, ignore_errors=True)

    def close(self) -> None:
        while self._typesetters:
            self._typesetters.pop().close()

    def _last_saves(self) -> dict[str, tuple[int, int]]:
        saves = {}
        for name in sources.files(self._places):
            with suppress(OSError):  # an editor is replacing it
                found = os.stat(name)  # noqa: PTH116
                saves[name] = (found.st_mtime_ns, found.st_size)
        return saves

    def _publish(self) -> None:
        source = sources.fingerprint(self._root, self._more)
        if source[:16] != self.release:
            print("Typesetting with Jupyter Book…", file=sys.stderr)
        files = self._typeset()
        # One for as long as we serve, or the browser would copy the whole book at each save.
        self._worker = self._worker or offline.service_worker(files, source[:16], preview=True)
        files[offline.SERVICE_WORKER] = self._worker
        output.publish(files, self.site, source)
        self.release, self.problems = source[:16], ""
        shutil.rmtree(self._good, ignore_errors=True)
        self._trial.rename(self._good)

    def _typeset(self) -> dict[str, bytes]:
        languages = editions(self._root, self._more)
        common = sources.common_fingerprint(self._root)
        if common != self._common:
            self.close()  # they hold the old exercises, words and code
        self._common = common
        shutil.rmtree(self._trial, ignore_errors=True)
        with suppress(FileNotFoundError):
            shutil.copytree(self._good / common, self._trial / common)
        options = {"ginlib_languages": [one.code for one in languages], "ginlib_release": "preview"}
        try:
            for language in languages[len(self._typesetters) :]:
                self._typesetters.append(Typesetter(self._root, language, self._trial / common))
            for typesetter in self._typesetters:
                typesetter.start(options)
            problems = [self._wait(typesetter) for typesetter in self._typesetters]
        except BaseException:
            self.close()  # or they would go on writing
            raise
        for problem in filter(None, problems):
            raise BookError(problem)
        return {name: data for one in self._typesetters for name, data in one.files().items()}

    def _wait(self, typesetter: Typesetter) -> str:
        while not typesetter.is_done(_PATIENCE):
            if self._last_saves() != self._saves:
                raise _Overtaken
        return typesetter.problems()


class _Overtaken(Exception):
    """A file was saved during a long run."""


def handler(preview: Preview) -> type[server.Handler]:
    """The script that reloads a page is added as the page is sent, so no built file has it."""
    script = (THEME / "preview.js").read_text(encoding="utf-8")

    class Reloading(server.Handler):
        def do_GET(self) -> None:
            address = urlsplit(self.path).path
            if address == _STATE:
                state = {"release": preview.release, "problems": preview.problems}
                self._send(HTTPStatus.OK, "application/json", json.dumps(state).encode())
            elif address.endswith(("/", ".html")):
                self._send_page(address + "index.html" if address.endswith("/") else address)
            else:
                super().do_GET()

        def _send_page(self, address: str) -> None:
            added = f'<script data-release="{preview.release}">{script}</script>'.encode()
            try:
                status, page = HTTPStatus.OK, Path(self.translate_path(address)).read_bytes()
            except (OSError, ValueError):
                status, page = HTTPStatus.NOT_FOUND, _NO_BOOK + b"<p>There is no such page yet.</p>"
                with suppress(OSError):
                    page = (preview.site / output.NOT_FOUND).read_bytes()
            self._send(status, self.extensions_map[".html"], page + added)

        def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    return Reloading
