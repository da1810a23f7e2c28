"""A JupyterHub for one class that trusts one another. See docs/jupyterhub.md.

Start it in a folder that holds pupils.txt. Everything that it writes stays in that folder.
"""

import os
import re
import sys
from pathlib import Path
from urllib.parse import quote

from ginlib.chapters import evaluate, pages
from ginlib.site.notebooks.export import notebooks
from ginlib.site.notebooks.folder import deliver
from ginlib.storage.decoding import decode
from ginlib.text.errors import GinError

c = get_config()  # noqa: F821 - JupyterHub provides it

HOST = "127.0.0.1"
HOMES = Path("homes").resolve()


def stop(message):
    sys.exit(f"{message} See docs/jupyterhub.md.")


def pupils():
    try:
        names = decode(Path("pupils.txt").read_bytes()).lower().split()
    except (OSError, GinError) as error:
        stop(f"Cannot read pupils.txt, which has one user name a line ({error}).")
    if bad := [name for name in names if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,39}", name)]:
        stop(f"pupils.txt: {bad[0]!r} is no user name. Use a-z, digits, dots and hyphens.")
    return set(names) or stop("pupils.txt is empty. Write one user name a line.")


def ports():
    given = os.environ.get("GINLIB_HUB_PORTS", "8000 8001 8081").split()
    if len(set(given)) != 3 or not all(port.isdecimal() and int(port) < 65536 for port in given):
        stop('GINLIB_HUB_PORTS needs three different ports, such as "8000 8001 8081".')
    return given


def chapters():
    try:
        return notebooks(map(evaluate, pages()))
    except GinError as error:
        stop(f"Cannot make the notebooks: {error}")


def give_chapters(spawner):
    """At each login. A notebook that the pupil has changed is never written over."""
    deliver(CHAPTERS, Path(spawner.home_dir))


# All three listen on this computer only. To serve a room, put an HTTPS proxy before the first.
public, proxy_api, hub_api = ports()
c.JupyterHub.bind_url = f"http://{HOST}:{public}/"
c.JupyterHub.hub_bind_url = f"http://{HOST}:{hub_api}/"
c.ConfigurableHTTPProxy.api_url = f"http://{HOST}:{proxy_api}"

password = os.environ.get("GINLIB_HUB_PASSWORD", "")
if len(password) < 8:
    stop("Set GINLIB_HUB_PASSWORD to the class's password, of 8 characters or more.")
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = password
c.Authenticator.allowed_users = pupils()
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # taking a name off the list shuts that pupil out

CHAPTERS = chapters()  # made once, since a whole class logs in at the bell
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(HOMES / "{username}")
c.Spawner.pre_spawn_hook = give_chapters
c.Spawner.default_url = f"/lab/tree/{quote(CHAPTERS[0].file)}"
c.Spawner.cmd = [sys.executable, "-m", "jupyterhub.singleuser"]
c.Spawner.ip = HOST
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "VIRTUAL_ENV", "LANG", "LC_ALL"]
c.Spawner.http_timeout = 120
c.Spawner.args = [
    "--ServerApp.allow_root=True",  # containers have no other user
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",  # the usual one asks a package index
]
