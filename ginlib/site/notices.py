"""The licence notices that must travel with the site."""

import sysconfig
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from ginlib.site import runtime
from ginlib.site.bundle import dependencies
from ginlib.text.content import PACKAGE

NOTICES = "licences.txt"


def notices() -> bytes:
    runtime_notice = (PACKAGE / "site" / "runtime-notice.txt").read_text(encoding="utf-8")
    sections = {"This book": _own(), f"Pyodide {runtime.VERSION}": runtime_notice}
    # Some distributions move Python's licence; the notice above says where else it is.
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if python.is_file():
        sections["Python"] = python.read_text(encoding="utf-8")
    sections |= {package: of_installed(package) for package in dependencies()}
    return joined(sections)


def joined(sections: Mapping[str, str]) -> bytes:
    text = "\n\n".join(f"{name}\n{'=' * 79}\n\n{body.strip()}\n" for name, body in sections.items())
    return text.encode("utf-8-sig")  # hosts rarely name a text file's encoding


def _own() -> str:
    in_checkout = [PACKAGE.parent / name for name in ("LICENSE", "LICENSE-TEXT")]
    if (PACKAGE / "_content").is_dir():
        return of_installed("ginlib")
    return "\n".join(path.read_text(encoding="utf-8") for path in in_checkout)


def of_installed(package: str) -> str:
    files, names = metadata.files(package) or [], ("LICENSE", "LICENCE")
    return "\n".join(f.read_text("utf-8") for f in files if f.name.startswith(names))


def of_wheel(wheel: Path) -> str:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if Path(name).name.startswith("LICENSE")]
        return "\n".join(archive.read(name).decode() for name in names)
