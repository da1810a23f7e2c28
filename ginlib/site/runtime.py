"""Pyodide, the Python that runs in the reader's browser: fetched once, checked and cached."""

import base64
import hashlib
import http.client
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.error
import urllib.request
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from ginlib.settings import BookError
from ginlib.storage.files import write_whole

# On an upgrade, check worker.js's private options (_makeSnapshot, _loadSnapshot), what
# sitecustomize.py and parts.py know of its start, and that runtime-notice.txt still lists what is
# compiled in. JupyterLite's kernel (lite/app.py) must be the one made for this version.
VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
FOLDER = f"_pyodide/{VERSION}-3"
"""Browsers keep it for ever, so its last number goes up whenever `files` changes otherwise."""
STDLIB = "python_stdlib.zip"

_PUBLIC_REGISTRY = "https://registry.npmjs.org"
_LARGEST = 50_000_000
# Some hosts do not know that .mjs is JavaScript, and browsers then refuse it.
_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    STDLIB: STDLIB,
    "pyodide-lock.json": "pyodide-lock.json",
}
# wasm-gc crashes Safari's engine on iOS 18 (WebKit bug 293113). Pyodide has slower ways for a
# browser without it, and until 314.0.7 took them on iOS. These are the two places. A worker cannot
# tell an iPad from a Mac, so all of that engine goes without, until it has JSPI, which
# came after the fix.
_OLDER_WEBKIT = rb'/AppleWebKit\/6/.test(navigator.userAgent)&&!("Suspending"in WebAssembly)'
_WASM_GC = {
    "pyodide.js": b"var ge=async function(){",
    "pyodide.asm.js": b"function getPyEMTrampolinePtr(){",
}


def cache_folder() -> Path:
    return Path(os.environ.get("GINLIB_CACHE") or platformdirs.user_cache_dir("ginlib"))


def files() -> dict[str, bytes]:
    """The runtime's files by their path in the site. It offers no packages."""
    lock = json.loads(untrimmed()["pyodide-lock.json"]) | {"packages": {}}
    found = untrimmed() | {"pyodide-lock.json": json.dumps(lock).encode()}
    for name, opening in _WASM_GC.items():
        before, after = found[name].split(opening)  # an upgrade that moves it fails here
        found[name] = before + opening + b"if(%b)return 0;" % _OLDER_WEBKIT + after
    return {f"{FOLDER}/{name}": data for name, data in found.items()}


@cache
def untrimmed() -> dict[str, bytes]:
    """As its makers ship it."""
    with tarfile.open(fileobj=io.BytesIO(tarball())) as archive:
        return {
            name: member.read()
            for name, packed in _FILES.items()
            if (member := archive.extractfile(f"package/{packed}"))
        }


def tarball() -> bytes:
    cached = cache_folder() / f"pyodide-{VERSION}.tgz"
    if cached.is_file() and _is_genuine(data := cached.read_bytes()):
        return data
    url = f"{registry()}/pyodide/-/{cached.name}"
    shown = re.sub(r"//[^/]*@", "//", url)  # without any password
    way_out = (
        "Check the connection and try again, name another registry in NPM_CONFIG_REGISTRY, "
        f"or copy that file to {cached}."
    )
    try:
        data = _download(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error) if shown == url else type(error).__name__
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        raise BookError(f"Cannot download Pyodide from {shown}: {cause}. {way_out}") from None
    if not _is_genuine(data):
        raise BookError(f"The download from {shown} is damaged, or is not Pyodide. {way_out}")
    write_whole(cached, data)
    return data


def registry() -> str:
    """The registry that npm would use. npm itself need not be installed."""
    named = os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")  # noqa: SIM112
    return (named or _ask_npm() or _read_npmrc() or _PUBLIC_REGISTRY).strip().rstrip("/")


def _ask_npm() -> str:
    if not (npm := shutil.which("npm")):
        return ""
    try:
        command = [npm, "config", "get", "registry"]
        return subprocess.check_output(command, text=True, timeout=20, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.SubprocessError):
        return ""


def _read_npmrc() -> str:
    npmrc = Path.home() / ".npmrc"
    text = npmrc.read_text(encoding="utf-8-sig", errors="replace") if npmrc.is_file() else ""
    found = re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE)
    return found[-1] if found else ""


def _download(url: str) -> bytes:
    if urlsplit(url).scheme not in ("http", "https"):
        raise ValueError("that is not a web address")
    print(f"Downloading Pyodide {VERSION}, the Python for browsers (once)…", file=sys.stderr)
    data = bytearray()
    with urllib.request.urlopen(url, timeout=30) as response:
        total = int(response.headers.get("Content-Length") or 0)
        while len(data) < _LARGEST and (piece := response.read(1_000_000)):
            data += piece
            whole = f" of {total / 1e6:.1f}" if total else ""
            end = "\r" if sys.stderr.isatty() else "\n"
            print(f"  {len(data) / 1e6:.1f}{whole} MB", end=end, file=sys.stderr)
    return bytes(data)


def _is_genuine(data: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(data).digest()).decode() == SHA512
