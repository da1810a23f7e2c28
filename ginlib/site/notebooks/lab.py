"""Start JupyterLab on the learner's notebooks."""

import json
import os
import socket
import tempfile
from pathlib import Path
from urllib.parse import quote

import zmq
from ipykernel.kernelspec import get_kernel_dict
from jupyterlab.labapp import LabApp

from ginlib.site.notebooks.export import KERNEL
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError

HOST = "127.0.0.1"
USUAL_PORTS = range(8888, 8938)

# Files that Jupyter finds on its search paths, so that the user's own settings stay as they are.
_SETTINGS = {
    # Ahead of any other "python3" kernel, which might not have ginlib.
    f"kernels/{KERNEL['name']}/kernel.json": get_kernel_dict(),
    "labconfig/page_config.json": {"buildAvailable": False, "buildCheck": False},
    "labconfig/default_setting_overrides.json": {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
    },
}


def free_port(wanted: int | None) -> int:
    """The port that was asked for, or else the first free one of Jupyter's usual."""
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            with socket.create_server((HOST, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError:
            continue
    raise GinError(
        say(
            "Port {port} is in use or not allowed. Close what uses it, or give another --port.",
            port=wanted or USUAL_PORTS[0],
        )
    )


def launch(folder: Path, first: str, *, port: int, open_browser: bool) -> None:
    """Serve Lab to this computer only, showing the notebook `first`, until it is shut down."""
    with tempfile.TemporaryDirectory(prefix="ginlib-lab-") as settings:
        for name, values in _SETTINGS.items():
            path = Path(settings, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
            os.environ[variable] = os.pathsep.join(filter(None, [settings, os.getenv(variable)]))
        encryption = "auto" if zmq.has("curve") else "disabled"
        LabApp.launch_instance(
            [
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--ServerApp.ip={HOST}",
                f"--ServerApp.port={port}",
                "--ServerApp.port_retries=0",
                f"--ServerApp.open_browser={open_browser}",
                "--ServerApp.allow_root=True",  # containers have no other user
                "--ServerApp.log_level=ERROR",
                f"--MappingKernelManager.transport_encryption={encryption}",
                "--LabApp.log_level=ERROR",
                f"--LabApp.default_url=/lab/tree/{quote(first)}",
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                "--LabApp.extension_manager=readonly",  # the usual one asks a package index
            ]
        )
