"""Files on disk."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file under a folder, in a fixed order, without caches and hidden files."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            yield name.as_posix(), path


def write_whole(path: Path, data: bytes) -> None:
    """Write all of a file, or leave it as it was and raise an `OSError` that names it.

    A link stays a link, and a file keeps its permissions. A pipe or a device is just written to.
    """
    try:
        before = path.stat() if path.exists() else None
        if before and (stream := _own_stream(before)):
            with os.fdopen(stream, "wb", closefd=False) as output:
                output.write(data)
        elif before and not stat.S_ISREG(before.st_mode):
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, before)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _own_stream(file: os.stat_result) -> int | None:
    """/dev/stdout may lead to a file that the shell holds open, which must not be replaced."""
    for stream in (1, 2):
        with suppress(OSError):
            if file.st_ino and os.path.samestat(file, os.fstat(stream)):
                return stream
    return None


def _replace(path: Path, data: bytes, before: os.stat_result | None) -> None:
    if before:
        path.open("ab").close()  # renaming would get round a file's being read-only
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".ginlib-{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as file:
            if before:
                _copy_access(before, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could take both the old and the new
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(before: os.stat_result, path: Path) -> None:
    """As far as the disk allows: a memory stick has neither owners nor permissions."""
    if hasattr(os, "geteuid"):
        with suppress(OSError):
            os.chown(path, before.st_uid if os.geteuid() == 0 else -1, before.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(before.st_mode))
