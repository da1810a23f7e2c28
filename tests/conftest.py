"""What every test gets: repeatable examples, and none of the user's own files."""

import os

import pytest
from hypothesis import HealthCheck, settings

# No deadline or speed check: how busy the machine is must not decide a test.
_UNTIMED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=100, derandomize=True, **_UNTIMED)
settings.register_profile("thorough", max_examples=5000, derandomize=False, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

JUPYTER_FOLDERS = (
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def own_jupyter_settings(tmp_path_factory):
    """Keep Jupyter, in this process and those it starts, away from the user's settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in JUPYTER_FOLDERS:
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        yield


@pytest.fixture(autouse=True)
def own_working_folder(tmp_path_factory, monkeypatch):
    """Progress is saved in the working folder, so each test starts in an empty one."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
