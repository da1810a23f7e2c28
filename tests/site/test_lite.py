"""What goes into JupyterLite. tests/browser/test_jupyterlite.py runs it."""

import hashlib
import io
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from ginlib.languages.language import ENGLISH, language_named
from ginlib.settings import BookError
from ginlib.site import lite, runtime
from ginlib.site.lite import app, contents, kernel, wheels
from tests.browser.hosting import hosted

WHEEL = "stand_in-1.0-py3-none-any.whl"


def wheel(code):
    packed, described = io.BytesIO(), "Metadata-Version: 2.1\nName: stand-in\nVersion: 1.0"
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in {
            "stand_in.py": code,
            "stand_in-1.0.dist-info/METADATA": described,
            "stand_in-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any",
        }.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return packed.getvalue()


@pytest.fixture
def published(tmp_path, monkeypatch):
    """Where an index of our own keeps the one wheel that is pinned."""
    path = tmp_path / "index" / "stand-in" / WHEEL
    path.parent.mkdir(parents=True)
    monkeypatch.setattr(wheels, "PINS", tmp_path / "wheels.txt")
    wheels.PINS.write_text(f"# pins\n{hashlib.sha256(wheel('')).hexdigest()}  {WHEEL}\n")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("GINLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with hosted({"/simple/": tmp_path / "index"}) as host:
        monkeypatch.setenv("PIP_INDEX_URL", f"{host}/simple/")
        yield path


def test_a_wheel_comes_from_the_users_index_once_and_again_if_damaged(published):
    published.write_bytes(wheel(""))
    cached = runtime.cache_folder() / "wheels" / WHEEL
    cached.parent.mkdir(parents=True)
    cached.write_bytes(b"cut short")
    assert wheels.pinned()["stand-in"].read_bytes() == wheel("")
    published.unlink()
    assert wheels.pinned() == {"stand-in": cached}


def test_a_wheel_with_another_hash_is_refused_and_not_kept(published):
    published.write_bytes(wheel("something else"))
    with pytest.raises(BookError, match=f"{WHEEL} is damaged, or is another file"):
        wheels.pinned()
    assert not runtime.cache_folder().exists()


def test_a_failed_download_names_the_cause_and_the_way_out(published):
    with pytest.raises(BookError, match=r"(?s)stand.in==1\.0.*PIP_INDEX_URL.*copy the files"):
        wheels.pinned()


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    for version in (absent, lambda name: "0.1"):
        monkeypatch.setattr(metadata, "version", version)
        with pytest.raises(BookError, match=r'pip install "\.\[lite\]"'):
            lite.files([ENGLISH])


def test_the_extra_and_the_kernel_are_for_our_versions():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    extra = project["project"]["optional-dependencies"]["lite"]
    assert {f"{name}=={app.VERSION}" for name in app.DISTRIBUTIONS} <= set(extra)
    schema = app.kernel_extension() / "static" / "schema" / "kernel.v0.schema.json"
    assert f"/v{runtime.VERSION}/" in schema.read_text("utf-8")


def test_a_notebooks_address_has_its_languages_folder():
    url = lite.notebook_url(language_named("sr"), "03-moj špil.ipynb")
    assert url == "lite/notebooks/index.html?path=sr/03-moj%20%C5%A1pil.ipynb"


def test_notebooks_are_adapted_and_a_missing_package_is_named(tmp_path, monkeypatch, capsys):
    cells = [
        {"cell_type": "markdown", "source": ["Choose Interrupt Kernel.\n", "import duty"]},
        {"cell_type": "code", "source": ["import ginlib\n", "from matplotlib import pyplot"]},
    ]
    path = tmp_path / "01-plot.ipynb"
    path.write_text(json.dumps({"cells": cells, "metadata": {}}))
    contents.write(tmp_path, [], {"ginlib"})
    assert "has no matplotlib, so 01-plot.ipynb will stop" in capsys.readouterr().err
    notebook = json.loads(path.read_text())
    assert notebook["metadata"]["kernelspec"]["name"] == "python"
    assert notebook["cells"][0]["source"].startswith("Choose Restart Kernel.")


@pytest.mark.slow
def test_the_kernels_own_packages_are_enough_for_every_widget_in_serbian(tmp_path):
    pinned = wheels.pinned()
    for name in (
        "ipython",
        "ipython-pygments-lexers",
    ):  # these need a later Python than ours may be
        del pinned[name]
    for data in kernel.archives(pinned.values()).values():
        zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    script = """
import sys
from unittest.mock import MagicMock
for name in ("", ".core", ".core.getipython", ".core.interactiveshell", ".display"):
    sys.modules["IPython" + name] = MagicMock(get_ipython=lambda: None)
from ginlib import widgets
from ginlib.storage.decoding import decode_any
from ginlib.widgets.language import use_language
use_language("sr")
for name in widgets.__all__:
    getattr(widgets, name)
widgets.Today()
for teachers in (widgets.SetWork, widgets.Gradebook, widgets.Projector, widgets.Assignment):
    teachers()
print(decode_any("Đorđe Šešić".encode("cp1250")).text, widgets.HandBuilder("AS")._view)
"""
    command = [sys.executable, "-S", "-E", "-X", "utf8", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "Đorđe Šešić" in done.stdout and "Napravi kombinaciju" in done.stdout, done.stderr
