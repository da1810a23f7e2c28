"""Write the site into a folder that may hold other people's files, and harm none of them.

A manifest there lists each file that a build wrote, with its hash. Only a file that still matches
is ever replaced or deleted.
"""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ginlib.settings import BookError
from ginlib.storage.files import write_whole
from ginlib.storage.formats import BUILD_MANIFEST
from ginlib.text.errors import GinError

MANIFEST = ".ginlib-build.json"
NOT_FOUND, SITEMAP = "404.html", "sitemap.xml"
FOR_HOSTS = (NOT_FOUND, SITEMAP)
"""No page needs these, so a publisher's own file of the same name stays in their place."""


@dataclass(frozen=True)
class Manifest:
    source: str = ""
    """A hash of everything that the build was made from."""
    files: Mapping[str, list[str]] = field(default_factory=dict)
    """Each file's hash. During a build, its old hash too."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_manifest(out: Path) -> Manifest:
    path = out / MANIFEST
    if out.exists() and not out.is_dir():
        raise BookError(f"{out} is a file. Name a folder for the site.")
    if not path.exists():
        return Manifest()
    try:
        values = BUILD_MANIFEST.read(path.read_bytes())
        files = BUILD_MANIFEST.field(values, "files", dict)
        hashes = {name: BUILD_MANIFEST.field(files, name, list) for name in files}
        return Manifest(BUILD_MANIFEST.field(values, "source", str), hashes)
    except GinError:
        raise BookError(
            f"{path} is damaged or from a newer ginlib, so there is no telling which files are the "
            "site's. Build into an empty folder."
        ) from None


def is_current(out: Path, source: str) -> bool:
    """Whether `out` holds a whole, unchanged build of this source."""
    try:
        manifest = read_manifest(out)
    except BookError:
        return False
    return manifest.source == source and all(
        _hash_of(out, name) in hashes for name, hashes in manifest.files.items()
    )


def publish(files: Mapping[str, bytes], out: Path, source: str) -> None:
    """Make `out` hold these files, and none of an earlier build's. If it cannot, change nothing."""
    old = read_manifest(out).files
    new = {name: digest(data) for name, data in files.items()}
    found = {name: _hash_of(out, name) for name in (*new, *old)}
    ours = {name for name, hashes in old.items() if found[name] and found[name] in hashes}
    new = {n: new[n] for n in new if n not in FOR_HOSTS or n in ours or found[n] is None}
    if foreign := [n for n in new if n not in ours and found[n] not in (None, new[n])]:
        more = f" and {len(foreign) - 3} more" if len(foreign) > 3 else ""
        raise BookError(
            f"Nothing was written: {out} has {', '.join(sorted(foreign)[:3])}{more}, which ginlib "
            "did not write, or which changed since. Move that away, or build into another folder."
        )
    # A file that was there already, with the same bytes, stays its owner's.
    claimed = {name: [new[name]] for name in new if name in ours or found[name] is None}
    # Claimed before they are written, so that an interrupted build can simply be run again.
    meanwhile = {n: [*old.get(n, []), *claimed.get(n, [])] for n in sorted({*ours, *claimed})}
    _write_manifest(out, Manifest("", meanwhile))
    for name in new:
        if found[name] != new[name]:
            write_whole(out / name, files[name])
    for name in sorted(ours - new.keys()):
        (out / name).unlink()
        with contextlib.suppress(OSError):  # a folder that is not empty stays
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    _write_manifest(out, Manifest(source, claimed))


def _hash_of(out: Path, name: str) -> str | None:
    """None if the place is free. Empty if a folder or a link has it, or it is outside `out`."""
    out = out.resolve()
    path = out / name
    if path.resolve() != path or not path.is_relative_to(out):
        return ""
    if path.exists():
        return digest(path.read_bytes()) if path.is_file() else ""
    return "" if any(folder.is_file() for folder in path.parents) else None


def _write_manifest(out: Path, manifest: Manifest) -> None:
    record = BUILD_MANIFEST.stamp({"source": manifest.source, "files": manifest.files})
    write_whole(out / MANIFEST, json.dumps(record, indent=1, sort_keys=True).encode())
