"""Build the static site: run the chapters, hand them to Jupyter Book, add what makes it live."""

import contextlib
import io
import multiprocessing
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import yaml
from jupyter_book.sphinx import build_sphinx

from ginlib.chapters import Page, pages
from ginlib.languages.edition import Edition
from ginlib.languages.language import (
    ENGLISH,
    Language,
    catalogue_of,
    folders,
    language_named,
    speaking,
)
from ginlib.settings import BookError, read_text, read_yaml, settings
from ginlib.site import offline, output, runtime
from ginlib.site.bundle import bundle
from ginlib.site.notices import NOTICES, notices
from ginlib.site.sphinx.extension import THEME
from ginlib.site.sphinx.stage import finished
from ginlib.storage.files import files_in, write_whole
from ginlib.text.content import PACKAGE, content_root
from ginlib.widgets.assets import stylesheet, view_script

_SETTINGS = ("_config.yml", "_toc.yml")
_COUNTED = (".wasm", "/python_stdlib.zip", "/ginlib.zip")  # as worker.js counts a download
_UNUSED = re.compile(r"objects\.inv|_sources/.*|_static/(pygments|mystnb\.\w+)\.css")


def build(out: Path, more_languages: Iterable[str] = (), *, preview: bool = False) -> None:
    """Write the site, with `index.html` on top, and touch nothing else in `out`."""
    root = content_root()
    _check_place(out, root)
    source, book = fingerprint(root, more_languages), pages(root)
    named = map(language_named, [*settings(root).languages, *more_languages])
    languages = list(dict.fromkeys([ENGLISH, *named]))
    if book[0].name != "index" or any(page.name == "search" for page in book):
        raise BookError(f'In {root / "_toc.yml"} the root must be "index", and no page "search".')
    files = runtime.files()
    # One folder named for its contents: a browser can never mix two releases' files.
    assets = _assets(root) | {f"{each.code}.mo": catalogue_of(each) for each in languages[1:]}
    folder = "_assets/" + output.digest(b"".join(assets.values()))[:12]
    files |= {f"{folder}/{name}": data for name, data in assets.items()}
    files |= {".nojekyll": b"", NOTICES: notices()}
    context = {
        "assets": folder,
        "pyodide": runtime.FOLDER,
        "notices": NOTICES,
        "languages": languages,
        "release": source[:16],
        "download": sum(len(data) for name, data in files.items() if name.endswith(_COUNTED)),
    }
    files |= _editions([partial(_edition, root, book, each, context) for each in languages])
    files[offline.SERVICE_WORKER] = offline.service_worker(files, source[:16], preview=preview)
    output.publish(files, out, source)


def _editions(makers: list[Callable[[], dict[str, bytes]]]) -> dict[str, bytes]:
    """Each in a process of its own: it is quicker, and no cache carries words between them."""
    first, *others = makers
    if not others:
        return first()
    interrupts = (signal.SIGINT, signal.SIG_IGN)  # ours to answer; leaving the pool ends them
    with multiprocessing.get_context("spawn").Pool(
        len(others), signal.signal, interrupts, 1
    ) as pool:
        started = [pool.apply_async(maker) for maker in others]
        files = first()
        for each in started:
            files |= each.get()
    return files


def _edition(
    root: Path, book: list[Page], language: Language, context: Mapping[str, object]
) -> dict[str, bytes]:
    with speaking(language), tempfile.TemporaryDirectory(prefix="ginlib-") as temporary:
        edition, stage = Edition(language), Path(temporary).resolve()
        _stage(root, book, stage, edition)
        files = _typeset(root, book, stage, edition, context)
    title = edition.words(settings(root).title)
    files[offline.MANIFEST] = offline.manifest(title, language, str(context["assets"]))
    return {language.folder + name: data for name, data in files.items()}


def fingerprint(root: Path, more_languages: Iterable[str] = ()) -> str:
    """A hash of all that a build reads, to tell whether an earlier one is still good."""
    found = [(name, read_text(root / name).encode()) for name in _SETTINGS]
    found += [(code, b"") for code in more_languages]
    for folder in _sources(root):
        found += [(name, path.read_bytes()) for name, path in files_in(folder)]
    return output.digest("".join(name + output.digest(data) for name, data in found).encode())


def _sources(root: Path) -> list[Path]:
    return [PACKAGE, root / "book", root / "exercises", *folders()]


def _check_place(out: Path, root: Path) -> None:
    output.read_manifest(out)
    for folder in _sources(root):
        if out.resolve().is_relative_to(folder):
            raise BookError(f"{out} is among the book's sources. Build into another folder.")


def _assets(root: Path) -> dict[str, bytes]:
    assets = {name: path.read_bytes() for name, path in files_in(THEME / "assets")}
    assets["site.css"] = stylesheet().encode() + b"\n" + assets["site.css"]
    assets["view.js"] = view_script().encode()
    # In the sources, the view is imported from where the type checker finds it.
    assets["page.js"] = assets["page.js"].replace(b"../../../widgets/static/", b"./")
    return assets | {"ginlib.zip": bundle(root)}


def _stage(root: Path, book: list[Page], stage: Path, edition: Edition) -> None:
    for name in _SETTINGS:
        (stage / name).write_text(yaml.safe_dump(read_yaml(root / name)), encoding="utf-8")
    for name, path in files_in(root / "book"):
        if path.suffix not in (".md", ".ipynb"):
            (stage / "book" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, stage / "book" / name)
    for number, page in enumerate(book, 1):
        name = edition.language.folder + page.name
        print(f"Running page {number} of {len(book)}: {name}", file=sys.stderr)
        text = finished(edition.chapter(page))
        write_whole(stage / "book" / f"{page.name}.md", text.encode())


def _typeset(
    root: Path, book: list[Page], stage: Path, edition: Edition, context: Mapping[str, object]
) -> dict[str, bytes]:
    print("Typesetting with Jupyter Book…", file=sys.stderr)
    chosen = settings(root)
    url = chosen.url and chosen.url + edition.language.folder
    own = {
        "book": [replace(page, part=edition.words(page.part)) for page in book],
        "author": edition.words(chosen.author),
        "edition": edition.language,
        "public_url": url,
    }
    said = io.StringIO()
    with contextlib.redirect_stderr(said), contextlib.redirect_stdout(said):
        failed = build_sphinx(
            stage / "book",
            stage / "html",
            noconfig=True,
            path_config=stage / "_config.yml",
            confoverrides={
                "external_toc_path": str(stage / "_toc.yml"),
                "latex_individualpages": False,
                "html_title": edition.words(chosen.title),
                "html_baseurl": url,
                "html_context": {**context, **own},
            },
            quiet=True,
            warningiserror=True,
            keep_going=True,
        )
    if failed:
        report = re.sub(r"\x1b\[[\d;]*m", "", said.getvalue()).replace(str(stage), str(root))
        raise BookError(f"Jupyter Book found problems, so nothing was written:\n{report.strip()}")
    built = files_in(stage / "html")
    return {name: path.read_bytes() for name, path in built if not _UNUSED.fullmatch(name)}
