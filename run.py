#!/usr/bin/env python3
"""Run ginlib from this folder. It needs only Python: the rest is installed into .venv.

python3 run.py              build the book, serve it and print its address
python3 run.py lab          open the chapters in JupyterLab
python3 run.py ARGS         the same as `ginlib ARGS`
python3 run.py test         run the linters, the type checks and every test
python3 run.py quick        the same, without the tests that need a browser or a whole build
python3 run.py test ARGS    run only `pytest ARGS`
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

OLDEST_PYTHON = (3, 11)
OLDEST_NODE = (20, 19)
WHOLE_CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CHROMIUM = "chromium-headless-shell"  # as Playwright's own: it has no windows to draw
# What the browser tests run, by Debian's package, with the names that each goes by.
ENGINES = {
    CHROMIUM: (CHROMIUM, *WHOLE_CHROMIUM),
    "firefox-esr": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
NO_BYTECODE = "PYTHONDONTWRITEBYTECODE"

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))

# What each install depends on. The first file is the one that pip is given.
TO_RUN = ("requirements.txt", "pyproject.toml")
TO_TEST = ("requirements-dev.txt", *TO_RUN)

NBGRADER = ("requirements-nbgrader.txt",)

# jsonschema imports rfc3987_syntax if it can, which builds its parsers for over a second in every
# build and every Jupyter. They check only the "iri" format, which neither of those uses.
NO_IRI_GRAMMAR = """
import pathlib, sysconfig
line = "import sys; sys.modules['rfc3987_syntax'] = None"
pathlib.Path(sysconfig.get_path("purelib"), "ginlib-no-iri-grammar.pth").write_text(line)
"""
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as main; main()"
# By file, so that the tests which share a server or a browser share a worker; and in order, so
# that the slow browser tests come early and both workers finish together.
TWO_WORKERS = ("-n", "2", "--dist", "loadfile", "--no-loadscope-reorder")
CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check"],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [PYTHON, "-m", "mypy"],
    "import-linter": [PYTHON, "-c", LINT_IMPORTS],
    "eslint": ["npm", "run", "--silent", "lint"],
    "tsc": ["npm", "run", "--silent", "types"],
    "pytest": [PYTHON, "-m", "pytest", "-q", "--durations", "10", *TWO_WORKERS],
}


class SetupError(Exception):
    """Something that the user must put right. The message says how."""


def main(args: list[str]) -> int:
    try:
        check_python(sys.version_info[:2])
        if args[:1] in (["-h"], ["--help"]):
            print(__doc__)
            return 0
        if args[:1] == ["test"]:
            return test(args[1:])
        if args[:1] == ["quick"]:
            return quick(args[1:])
        install(TO_RUN)
        return become([PYTHON, "-P", "-m", "ginlib", *with_command(args)])
    except SetupError as error:
        tell(str(error))
        return 2
    except OSError as error:
        tell(f"Cannot set ginlib up: {error}\nIs {ROOT} complete, and may you write there?")
        return 2
    except KeyboardInterrupt:
        tell("\nStopped. Run the same command again to carry on.")
        return 130


def with_command(args: list[str]) -> list[str]:
    """With no command named, as in `run.py` or `run.py --port 9000`, serve the book."""
    return args if args and not args[0].startswith("-") else ["serve", *args]


def become(command: list[str]) -> int:
    """Hand over to `command`, so that Ctrl-C and the exit status are its own."""
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


# Python packages


def check_python(version: tuple[int, int]) -> None:
    if version < OLDEST_PYTHON:
        raise SetupError(
            f"ginlib needs Python {dotted(OLDEST_PYTHON)} or later, and this is {dotted(version)}. "
            "Get a newer one from https://www.python.org/downloads/ and run this again with it."
        )


def install(files: tuple[str, ...]) -> None:
    """Bring .venv up to date with the requirements, unless it already is."""
    if is_current(VENV, files) and works(PYTHON, "-c", ""):
        return
    if not works(PYTHON, "-m", "pip", "--version"):
        make_venv()
    tell(f"Installing {files[0]} into .venv. The first time, this takes a few minutes.")
    pip_install(files[0])
    works(PYTHON, "-c", NO_IRI_GRAMMAR)
    mark_current(VENV, TO_RUN)  # the test requirements include these
    mark_current(VENV, files)


def make_venv() -> None:
    tell("Making .venv, a private place for ginlib's packages.")
    # --clear also sweeps away one that was left half made, or whose Python has gone.
    made = capture(sys.executable, "-m", "venv", "--clear", str(VENV))
    if made.returncode == 0:
        return
    if "ensurepip" in made.stdout or "No module named" in made.stdout:
        raise SetupError(
            "This Python lacks its venv module. On Debian or Ubuntu, add it with\n"
            f"    sudo apt install python{dotted(sys.version_info[:2])}-venv\n"
            "and run this again."
        )
    raise SetupError(f"Cannot make {VENV}.\n{made.stdout.strip()}")


def pip_install(requirements: str, *options: str) -> None:
    """Run pip, showing a dot for each step, and its own words only if it fails."""
    command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-r", requirements]
    command += options
    if not os.environ.get(NO_BYTECODE):
        command.append("--no-compile")  # Python will compile, and keep, the few files that it uses
    lines = []
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            lines.append(line)
            if line.startswith(("Collecting", "Obtaining")):
                tell(".", end="")
            elif line.startswith("Installing collected"):
                tell(f"\nUnpacking {line.count(',') + 1} packages.", end="")
    tell("")
    if pip.returncode != 0:
        raise SetupError(
            f"{''.join(lines[-12:])}\npip could not install {requirements}; its last words are "
            "above. Check the internet connection (behind a proxy, set HTTPS_PROXY) and the free "
            "disk space, then run this again."
        )


def fingerprint(files: tuple[str, ...]) -> str:
    # The folder counts too: an editable install points at it, so a moved copy must install again.
    parts = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in files)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def stamp(folder: Path, files: tuple[str, ...]) -> Path:
    return folder / f".installed-{files[0]}"


def is_current(folder: Path, files: tuple[str, ...]) -> bool:
    path = stamp(folder, files)
    return path.is_file() and path.read_text("ascii", "replace") == fingerprint(files)


def mark_current(folder: Path, files: tuple[str, ...]) -> None:
    stamp(folder, files).write_text(fingerprint(files), "ascii")


# Tests


def test(pytest_args: list[str]) -> int:
    with ThreadPoolExecutor() as beside:  # pip and apt-get each keep only one core busy
        engines = beside.submit(install_engines)
        install(TO_TEST)
        install_nbgrader()
        engines.result()
    prepare_checks()
    missing = missing_engines()
    if missing and os.environ.get("CI"):
        raise SetupError(f"In CI no browser test is skipped. Install {', '.join(missing)}.")
    pytest = [PYTHON, "-m", "pytest", *pytest_args]
    status = subprocess.call(pytest) if pytest_args else run_checks(CHECKS)
    if missing:
        tell(
            f"Skipped: the tests that need {', '.join(missing)}, which could not be installed "
            f"here. On Debian: sudo apt install {' '.join(missing)}"
        )
    return status


def quick(pytest_args: list[str]) -> int:
    install(TO_TEST)
    prepare_checks()
    status = run_checks({**CHECKS, "pytest": [*CHECKS["pytest"], "-m", "not slow", *pytest_args]})
    tell("Left out: the tests that need a browser or a whole build. `run.py test` runs them.")
    return status


def install_nbgrader() -> None:
    folder = VENV / "nbgrader"
    if not is_current(folder, NBGRADER):
        pip_install(NBGRADER[0], "--no-deps", "--upgrade", "--target", str(folder))
        mark_current(folder, NBGRADER)


def prepare_checks() -> None:
    os.environ.pop(NO_BYTECODE, None)  # the tests start Python hundreds of times
    put_on_path(SCRIPTS)
    install_node()
    install_node_packages()


def run_checks(checks: dict[str, list[str]]) -> int:
    """Run every check, even after one has failed, so that one run shows all there is to fix."""
    failed = []
    for name, command in checks.items():
        tell(f"\n== {name}")
        started = time.monotonic()
        if not succeeds(*command):
            failed.append(name)
        tell(f"== {name}: {time.monotonic() - started:.0f} s")
    tell(f"\nFailed: {', '.join(failed)}." if failed else "\nEvery check passed.")
    return 1 if failed else 0


def install_node() -> None:
    if not shutil.which("npm"):
        apt_install("nodejs", "npm")
    if node_version() < OLDEST_NODE:
        # Distributions often ship an old Node; Playwright carries a recent one.
        playwright = capture(PYTHON, "-c", "import playwright; print(playwright.__path__[0])")
        put_on_path(Path(playwright.stdout.strip()) / "driver")
    if not shutil.which("npm") or node_version() < OLDEST_NODE:
        raise SetupError(
            f"The JavaScript checks need Node {dotted(OLDEST_NODE)} or later, with npm. "
            "Install it from https://nodejs.org/ and run this again."
        )


def node_version() -> tuple[int, ...]:
    if not works("node", "--version"):
        return ()
    return tuple(map(int, capture("node", "--version").stdout.lstrip("v").split(".")[:2]))


def install_node_packages() -> None:
    folder, files = ROOT / "node_modules", ("package-lock.json", "package.json")
    if is_current(folder, files):
        return
    tell("Installing the JavaScript checks into node_modules.")
    if not succeeds("npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"):
        raise SetupError("npm failed. Check the internet connection, then run this again.")
    mark_current(folder, files)


def find_engine(package: str) -> str | None:
    return next(filter(None, map(shutil.which, ENGINES[package])), None)


def install_engines() -> None:
    missing = [package for package in ENGINES if not find_engine(package)]
    if missing:
        apt_install(*missing)


def missing_engines() -> list[str]:
    missing = [package for package in ENGINES if not find_engine(package)]
    # Playwright's own copy will do. This returns at once when it already has one.
    if CHROMIUM in missing and succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        missing.remove(CHROMIUM)
    return missing


def apt_install(*packages: str) -> bool:
    """Install system packages, where that needs no password. Says whether it did."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    tell(f"Installing {' and '.join(packages)} with apt-get.")
    os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
    succeeds("apt-get", "update", "-qq")
    return succeeds("apt-get", "install", "-qq", "--no-install-recommends", *packages)


# Small helpers


def succeeds(program: str, *args: str) -> bool:
    """Run a program in the open. `which` finds npm.cmd on Windows."""
    return subprocess.call([shutil.which(program) or program, *args], cwd=ROOT) == 0


def capture(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
    )


def works(*command: str) -> bool:
    try:
        return capture(*command).returncode == 0
    except OSError:
        return False


def put_on_path(folder: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([str(folder), *os.get_exec_path()])


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def tell(text: str, end: str = "\n") -> None:
    """Progress goes to stderr, so that stdout holds only what the command itself prints."""
    print(text, end=end, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
