"""Run Jupyter Book for one edition, in a process of its own.

Editions are then made side by side, no cache carries words between them, and Ctrl-C stays ours
to answer: Jupyter Book would take it for a failed build.
"""

import contextlib
import io
import multiprocessing
import re
import signal
from collections.abc import Mapping
from multiprocessing.connection import Connection
from pathlib import Path

import yaml

from ginlib.languages.language import Language, speaking
from ginlib.settings import BookError, read_yaml
from ginlib.site import sources
from ginlib.storage.files import files_in, write_whole
from ginlib.text.errors import GinError

_UNUSED = re.compile(r"objects\.inv|_sources/.*|_static/(pygments|mystnb\.\w+)\.css")


class Typesetter:
    """It stays ready until it is closed, so that a second run imports nothing."""

    def __init__(self, root: Path, language: Language, work: Path) -> None:
        """Sphinx keeps its output and its memory of the last run in a folder of `work`."""
        self._language, self._folder = language, work / language.code
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_answer, args=[theirs, root, language, self._folder])
        ours = signal.signal(signal.SIGINT, signal.SIG_IGN)  # which the process inherits
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, ours)
        theirs.close()

    def start(self, options: Mapping[str, object]) -> None:
        """The options are Sphinx's settings."""
        self._pipe.send(options)

    def is_done(self, seconds: float) -> bool:
        """Wait at most so long."""
        return self._pipe.poll(seconds)

    def problems(self) -> str:
        """Wait for the run to end. Empty if it went well."""
        try:
            return str(self._pipe.recv())
        except (EOFError, ConnectionError):
            raise BookError("Python stopped while it ran the page named last.") from None

    def files(self) -> dict[str, bytes]:
        html, top = self._folder / "html", self._language.folder
        built = [*files_in(html), *((path.name, path) for path in html.glob(".nojekyll"))]
        return {
            top + name: path.read_bytes() for name, path in built if not _UNUSED.fullmatch(name)
        }

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _answer(pipe: Connection, root: Path, language: Language, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, ConnectionError):  # the command has ended
        while True:
            options = pipe.recv()
            try:
                with speaking(language):
                    pipe.send(_typeset(root, folder, options))
            except GinError as error:
                pipe.send(str(error))


def _typeset(root: Path, folder: Path, options: Mapping[str, object]) -> str:
    from jupyter_book.sphinx import build_sphinx  # slow, and only this process needs it

    # Jupyter Book reads only tidy UTF-8, so it gets copies of the settings.
    config = read_yaml(root / sources.CONFIG)
    local = sources.section(config, "sphinx", "local_extensions")
    local |= {name: str(root / str(path)) for name, path in local.items()}
    write_whole(folder / sources.CONFIG, yaml.safe_dump(config).encode())
    write_whole(folder / sources.TOC, yaml.safe_dump(read_yaml(root / sources.TOC)).encode())
    overrides = {"external_toc_path": str(folder / sources.TOC), "latex_individualpages": False}
    said = io.StringIO()
    with contextlib.redirect_stderr(said), contextlib.redirect_stdout(said):
        try:
            failed = build_sphinx(
                root,
                folder / "html",
                noconfig=True,
                path_config=folder / sources.CONFIG,
                confoverrides={**overrides, **options},
                quiet=True,
                warningiserror=True,
                keep_going=True,
            )
        except SystemExit:  # our extension has said why
            failed = True
        except Exception as error:  # it catches all but those of reading the settings
            failed = True
            print(f"{root / sources.CONFIG}: {error}")
    report = re.sub(r"\x1b\[[\d;]*m", "", said.getvalue()).strip()
    return f"Jupyter Book found problems, so nothing was written:\n{report}" if failed else ""
