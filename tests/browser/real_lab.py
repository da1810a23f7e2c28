"""A real JupyterLab, started by `ginlib lab` on loopback, and a way to work its notebooks."""

import contextlib
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect

from ginlib.site.notebooks.export import KERNEL

ROOT = Path(__file__).parents[2]
PATIENCE = 90  # seconds


@dataclass(frozen=True)
class Lab:
    folder: Path
    config: Path
    url: str
    """As printed, with its token."""

    def write(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.folder / name)

    def url_of(self, name):
        """In a workspace of its own, so that no other test's notebooks open with it."""
        path = f"/lab/workspaces/{Path(name).stem}/tree/{name}"
        return urlsplit(self.url)._replace(path=path).geturl()

    @contextlib.contextmanager
    def without(self, *extensions):
        """Pages that are opened meanwhile do not get these extensions."""
        path = self.config / "labconfig" / "page_config.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"disabledExtensions": dict.fromkeys(extensions, True)}))
        try:
            yield
        finally:
            path.unlink()


@contextlib.contextmanager
def running_lab(scratch):
    folder, config, log = scratch / "my notebooks", scratch / "config", scratch / "lab.log"
    command = [sys.executable, "-m", "ginlib", "lab", folder, "--no-browser", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "JUPYTER_CONFIG_DIR": str(config)}
    with (
        log.open("w") as output,
        subprocess.Popen(
            command,
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            yield Lab(folder, config, _printed_url(process, log))
        finally:
            process.terminate()


def _printed_url(process, log):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if url := re.search(r"http://127\.0\.0\.1:\S+token=\w+(?=\s)", log.read_text()):
            return url[0]
        time.sleep(0.2)
    raise AssertionError(f"Lab printed no address:\n{log.read_text()}")


class Notebook:
    """The notebook in front, in one browser tab."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.goto(url)
        self.panel = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        status = self.page.locator("#jp-main-statusbar")
        expect(status).to_contain_text("| Idle", timeout=PATIENCE * 1000)

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def run_all(self):
        self.menu("Run", "Run All Cells")

    def restart_and_run_all(self):
        self.menu("Run", "Restart Kernel and Run All Cells…")
        self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def cell(self, number):
        return self.panel.locator(".jp-CodeCell").nth(number)

    def output(self, number):
        return self.cell(number).locator(".jp-OutputArea")

    def run(self, number):
        self.cell(number).locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        return self.output(number)
