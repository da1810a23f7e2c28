"""Keep a learner's folder of notebooks up to date, without ever overwriting their work.

Each notebook that we write records, in its own metadata, its page, its file name and a digest of
its cells. While the cells still match, it is untouched and ours to replace: outputs do not count,
since Run All brings them back. Every other file is the learner's.
"""

import hashlib
import itertools
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from ginlib.languages.language import ENGLISH, language_in_use
from ginlib.site.notebooks.export import Notebook
from ginlib.storage.files import files_in, write_whole
from ginlib.storage.formats import NOTEBOOK_MARK
from ginlib.text.catalogue import say
from ginlib.text.content import BESIDE_NOTEBOOKS, is_brought
from ginlib.text.errors import GinError

OFFERS = ".ginlib-notebooks"
"""Lists the new copies put beside edited notebooks, so that a deleted one stays away."""
_OFFERS_HEADER = f"ginlib-notebooks {NOTEBOOK_MARK.version}"


@dataclass
class Report:
    written: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    beside: list[tuple[str, str]] = field(default_factory=list)
    """A file of the learner's, and the new copy that was put beside it."""


@dataclass(frozen=True)
class _Copy:
    """A notebook that we once wrote, still under the name that we gave it."""

    page: str
    issued: str
    untouched: bool
    language: str
    pictures: str
    """A digest of the outputs that it was written with. The first release wrote none."""


def language_of(folder: Path) -> str:
    """The language in which the folder's notebooks were last written."""
    copies = [copy for path in sorted(folder.glob("*.ipynb")) if (copy := _read(path))]
    copies.sort(key=lambda copy: not copy.untouched)
    return copies[0].language if copies else ENGLISH.code


def deliver(notebooks: Iterable[Notebook], folder: Path) -> Report:
    """Write what is missing or out of date."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = {path.name: copy for path in sorted(folder.glob("*.ipynb")) if (copy := _read(path))}
    offers = _read_offers(folder)
    known_offers = set(offers)
    report = Report()
    for notebook in notebooks:
        earlier = {name: copy for name, copy in copies.items() if copy.page == notebook.page}
        current = _deliver_one(notebook, folder, earlier, offers, report)
        for name, copy in earlier.items():
            if copy.untouched and name != current:
                (folder / name).unlink()  # superseded, or renumbered
    if offers != known_offers or not (folder / OFFERS).exists():
        write_whole(folder / OFFERS, "\n".join([_OFFERS_HEADER, *sorted(offers), ""]).encode())
    return report


def bring_course(files: Mapping[str, bytes], folder: Path) -> None:
    """Put beside the notebooks what they need of their course. None of that is the learner's."""
    if not files:
        return
    home = folder / BESIDE_NOTEBOOKS
    if home.is_symlink() or (home.exists() and not is_brought(home)):
        raise GinError(
            say(
                "The notebooks need the name {path} for the course's files, but something else "
                "has it. Rename that, or choose another folder.",
                path=home,
            )
        )
    for name, data in files.items():
        write_whole(folder / name, data)
    for name, path in list(files_in(home)):
        if f"{BESIDE_NOTEBOOKS}/{name}" not in files:
            path.unlink()


def _deliver_one(
    notebook: Notebook, folder: Path, earlier: Mapping[str, _Copy], offers: set[str], report: Report
) -> str | None:
    """Give the name of the file that now holds this version, unless the learner deleted it."""
    digest = _digest(notebook.content.cells)
    pictures = _hash([cell.get("outputs") for cell in notebook.content.cells])
    stem = notebook.file.removesuffix(".ipynb")
    names = itertools.chain(
        [notebook.file, f"{stem}-new.ipynb"], (f"{stem}-new-{n}.ipynb" for n in itertools.count(2))
    )
    for name in names:
        copy = earlier.get(name)
        if copy and copy.issued == digest and (copy.pictures == pictures or not copy.untouched):
            return name
        if copy.untouched if copy else not os.path.lexists(folder / name):
            break
    edited = [old for old, copy in earlier.items() if not copy.untouched]
    if copy and copy.issued == digest:  # only its pictures are out of date
        report.refreshed.append(name)
    elif name != notebook.file:
        if digest in offers:
            return None
        offers.add(digest)
        report.beside.append((notebook.file, name))
    elif edited and not any(copy.untouched for copy in earlier.values()):
        report.beside.append((edited[-1], name))
    else:
        (report.refreshed if earlier else report.written).append(name)
    mark = NOTEBOOK_MARK.stamp({"page": notebook.page, "file": name, "digest": digest})
    mark |= {"language": language_in_use().code, "pictures": pictures}
    content = nbformat.from_dict(notebook.content)
    content.metadata["ginlib"] = mark
    write_whole(folder / name, (nbformat.writes(content) + "\n").encode())
    return name


def _digest(cells: Iterable[Mapping[str, Any]]) -> str:
    # Empty cells do not count: Shift+Enter adds one at the end.
    sources = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in cells]
    return _hash([each for each in sources if each[1]])


def _hash(values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def _read(path: Path) -> _Copy | None:
    """None for a file that is damaged, renamed, linked, a later release's or never was ours."""
    if path.is_symlink() or not path.is_file():
        return None
    try:
        notebook = json.loads(path.read_bytes())
        mark = NOTEBOOK_MARK.check(notebook["metadata"]["ginlib"])
        if mark["file"] != path.name:
            return None
        untouched = _digest(notebook["cells"]) == mark["digest"]
        language, pictures = str(mark.get("language", "en")), str(mark.get("pictures", ""))
        return _Copy(mark["page"], mark["digest"], untouched, language, pictures)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def _read_offers(folder: Path) -> set[str]:
    path = folder / OFFERS
    return set(path.read_text("ascii", "ignore").splitlines()[1:]) if path.is_file() else set()
