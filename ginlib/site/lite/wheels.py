"""The wheels that wheels.txt pins: fetched once, checked and cached."""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from ginlib.settings import BookError
from ginlib.site.runtime import cache_folder
from ginlib.storage.files import write_whole

PINS = Path(__file__).with_name("wheels.txt")
# pip does the fetching, since only it knows the user's index, proxy, certificates and passwords.
_DOWNLOAD = (
    *("-m", "pip", "download", "--quiet", "--no-input", "--disable-pip-version-check"),
    *("--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"),
)


def project(wheel: str) -> str:
    return wheel.partition("-")[0].replace("_", "-").lower()


def pinned() -> dict[str, Path]:
    """Each project's wheel, in the cache."""
    lines = [line.split() for line in PINS.read_text("utf-8").splitlines() if line[0] != "#"]
    hashes = {name: sha256 for sha256, name in lines}
    folder = cache_folder() / "wheels"
    if missing := {n: sha256 for n, sha256 in hashes.items() if not _matches(folder / n, sha256)}:
        _download(missing, folder)
    return {project(name): folder / name for name in hashes}


def _download(hashes: dict[str, str], folder: Path) -> None:
    print("Downloading the notebooks' Python packages (once)…", file=sys.stderr)
    way_out = (
        "Check the connection and try again, name another index in PIP_INDEX_URL, "
        f"or copy the files that {PINS} lists to {folder}."
    )
    wanted = ["==".join(name.split("-")[:2]) for name in hashes]
    with tempfile.TemporaryDirectory(prefix="ginlib-") as temporary:
        command = [sys.executable, *_DOWNLOAD, f"--dest={temporary}", *wanted]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode:
            said = "\n".join(f"  {line}" for line in pip.stderr.strip().splitlines()[-3:])
            raise BookError(f"Cannot download JupyterLite's packages. pip said:\n{said}\n{way_out}")
        for name, sha256 in hashes.items():
            if not _matches(fetched := Path(temporary, name), sha256):
                raise BookError(f"The download of {name} is damaged, or is another file. {way_out}")
            write_whole(folder / name, fetched.read_bytes())


def _matches(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256
