"""This very ginlib as a wheel, for a course to install from its own folder.

ginlib is on no package index, and the file that it was installed from may be long gone.
"""

import hashlib
import io
import tomllib
import zipfile
from base64 import urlsafe_b64encode
from typing import Any

from ginlib.storage.files import files_in
from ginlib.text.content import PACKAGE, SHIPPED

LICENCES = ("LICENSE", "LICENSE-TEXT")
_LITTER = {"_build", "ginlib-progress"}  # what working in a checkout leaves
_WHEEL = "Wheel-Version: 1.0\nGenerator: ginlib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def shipped(*names: str) -> dict[str, bytes]:
    """These files and folders of ginlib's own course."""
    found = {name: SHIPPED / name for name in names if (SHIPPED / name).is_file()}
    found |= {f"{top}/{name}": path for top in names for name, path in files_in(SHIPPED / top)}
    return {n: path.read_bytes() for n, path in found.items() if not _LITTER & set(n.split("/"))}


def wheel() -> tuple[str, bytes]:
    """Its file's name, and its contents."""
    pyproject = tomllib.loads((SHIPPED / "pyproject.toml").read_text("utf-8"))
    project, packed = pyproject["project"], pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]
    members = {f"ginlib/{name}": path.read_bytes() for name, path in files_in(PACKAGE)}
    content = shipped(*packed["sources"], *packed["force-include"])
    members |= {f"ginlib/_content/{name}": data for name, data in content.items()}
    release = f"ginlib-{project['version']}"
    info = f"{release}.dist-info"
    members |= {f"{info}/licenses/{name}": data for name, data in shipped(*LICENCES).items()}
    scripts = "".join(f"{name} = {target}\n" for name, target in project["scripts"].items())
    members[f"{info}/entry_points.txt"] = f"[console_scripts]\n{scripts}".encode()
    members[f"{info}/METADATA"] = _metadata(project).encode()
    members[f"{info}/WHEEL"] = _WHEEL.encode()
    record = "".join(f'"{name}",{_hash(data)},{len(data)}\n' for name, data in members.items())
    members[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return f"{release}-py3-none-any.whl", file.getvalue()


def _metadata(project: dict[str, Any]) -> str:
    lines = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {project['version']}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        *(f"License-File: {name}" for name in LICENCES),
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {each}" for each in project["dependencies"]),
    ]
    for extra, needs in project["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}"]
        lines += [f"Requires-Dist: {each}; extra == '{extra}'" for each in needs]
    return "\n".join(lines) + "\n"


def _hash(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
