import base64
import hashlib

import pytest

from ginlib.settings import BookError
from ginlib.site import runtime
from ginlib.site.server import listen
from tests.browser.hosting import hosted

GENUINE = b"a stand-in for the archive"


@pytest.fixture
def published(tmp_path, monkeypatch):
    """Where a registry of our own keeps the archive."""
    path = tmp_path / "registry" / "pyodide" / "-" / f"pyodide-{runtime.VERSION}.tgz"
    path.parent.mkdir(parents=True)
    pinned = base64.b64encode(hashlib.sha512(GENUINE).digest()).decode()
    monkeypatch.setattr(runtime, "SHA512", pinned)
    monkeypatch.setenv("GINLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with hosted({"/npm/": tmp_path / "registry"}) as host:
        monkeypatch.setenv("npm_config_registry", f"{host}/npm/")
        yield path


def test_pyodide_is_downloaded_once_with_progress(published, capsys):
    published.write_bytes(GENUINE)
    assert runtime.tarball() == GENUINE
    assert "Downloading Pyodide" in capsys.readouterr().err
    published.unlink()
    assert runtime.tarball() == GENUINE


def test_a_damaged_cache_is_downloaded_again(published):
    published.write_bytes(GENUINE)
    runtime.tarball()
    (runtime.cache_folder() / published.name).write_bytes(GENUINE[:5])
    assert runtime.tarball() == GENUINE


def test_a_download_with_another_hash_is_refused_and_not_kept(published):
    published.write_bytes(b"<html>Sign in to the school network</html>")
    with pytest.raises(BookError, match="is not Pyodide"):
        runtime.tarball()
    assert not runtime.cache_folder().exists()


def test_a_failed_download_names_the_cause_and_the_way_out(published):
    with pytest.raises(BookError, match=r"not found.*NPM_CONFIG_REGISTRY.*copy that file"):
        runtime.tarball()


def test_without_npm_the_registry_comes_from_the_users_npmrc(tmp_path, monkeypatch):
    for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("PATH", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / ".npmrc").write_bytes(
        b'; registry=old\r\nregistry = "https://example.org/npm/"\r\n'
    )
    assert runtime.registry() == "https://example.org/npm"


def test_a_busy_port_names_the_way_out(tmp_path):
    with listen(tmp_path, 0) as first, pytest.raises(BookError, match=r"is busy.*--port"):
        listen(tmp_path, first.server_port)
