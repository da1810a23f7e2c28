"""A real JupyterHub on loopback, started with the configuration that we ship."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.progress.journal import Journal
from ginlib.present.classroom.links import assignment_link
from ginlib.present.core.presenter import Host
from ginlib.site.notebooks.export import KERNEL
from ginlib.storage.store import FolderStore
from tests.browser.real_lab import PATIENCE, ROOT, Notebook
from tests.browser.test_classroom import press, work_through
from tests.browser.test_exercises import give
from tests.course.classroom.simulated import an_assignment
from tests.course.gradebook.graded import graded, scores

PASSWORD = "only-for-this-test"
COMMAND = [sys.executable, "-m", "jupyterhub", "-f", ROOT / "hub" / "jupyterhub_config.py"]


def settings(password):
    """The Hub's environment, and the address that it will have."""
    with contextlib.ExitStack() as held:
        free = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [str(each.getsockname()[1]) for each in free]
    path = [ROOT / "node_modules" / ".bin", Path(sys.executable).parent, os.environ["PATH"]]
    environment = os.environ | {
        "PATH": os.pathsep.join(map(str, path)),
        "PYTHONPATH": str(ROOT),
        "GINLIB_HUB_PASSWORD": password,
        "GINLIB_HUB_PORTS": " ".join(ports),
    }
    return environment, f"http://127.0.0.1:{ports[0]}"


@pytest.fixture
def hub():
    Path("pupils.txt").write_bytes("Pupil1\r\npupil2\r\n".encode("utf-8-sig"))
    (environment, url), log = settings(PASSWORD), Path("hub.log")
    with (
        log.open("w") as output,
        subprocess.Popen(COMMAND, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + 3 * PATIENCE
            while "JupyterHub is now running" not in log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield url
        finally:
            process.terminate()  # the Hub then stops its proxy and the pupils' servers


def log_in(page, name, password):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click(no_wait_after=True)


def test_two_pupils_log_in_answer_and_hand_in_each_with_their_own_progress(hub, browser):
    assignment, exercise = an_assignment(count=2), exercise_named(ids_in("melds")[0])
    source = (
        "from ginlib.widgets import Assignment, Exercise\n"
        f"display(Exercise({exercise.id!r}), Assignment({assignment_link(Host(), assignment)!r}))"
    )
    cells = [nbformat.v4.new_code_cell(source)]
    work = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    homes, hosts = {name: Path("homes", name) for name in ("pupil1", "pupil2")}, set()

    for answers, (name, home) in enumerate(homes.items(), 1):
        home.mkdir(parents=True)
        nbformat.write(work, home / "work.ipynb")
        with browser.new_context(viewport={"width": 1400, "height": 1600}) as context:
            context.set_default_timeout(PATIENCE * 1000)
            context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
            page = context.new_page()
            page.goto(f"{hub}/hub/login?next=/hub/home")
            if name == "pupil1":
                log_in(page, "not-on-the-list", PASSWORD)
                expect(page.get_by_text("Invalid username or password")).to_be_visible()
            log_in(page, name, PASSWORD)
            page.wait_for_url("**/hub/home")

            notebook = Notebook(context, f"{hub}/hub/user-redirect/lab/tree/work.ipynb")
            notebook.run_all()
            paper = notebook.panel.locator("[data-ginlib=assignment][data-live]")
            expect(paper).to_contain_text("First name", timeout=PATIENCE * 1000)
            expect(paper).not_to_contain_text("Started here?")
            question = notebook.panel.locator(f'[data-exercise="{exercise.id}"][data-live]')
            if name == "pupil1":
                give(question, exercise, exercise.solution)
                expect(question.get_by_role("status")).to_contain_text("Right!")
            else:
                expect(question.get_by_role("status")).to_be_empty()
            work_through(paper, assignment, name, name, None, answers)
            press(paper, "Hand in")
            expect(paper.get_by_role("status")).to_contain_text(f"{answers} of 2 answered")

    assert hosts - {None} == {"127.0.0.1"}
    assert all(list(home.glob("*-melds.ipynb")) for home in homes.values())
    journals = [Journal(FolderStore(home / "ginlib-progress")) for home in homes.values()]
    assert [len(each.read().current.work(exercise).answers) for each in journals] == [1, 0]
    handed_in = [path.read_bytes() for path in Path("homes").glob("*/hand-in-*.json")]
    assert scores(graded(handed_in)) == [("pupil1", 1), ("pupil2", 2)]


def test_the_hub_does_not_start_without_a_password():
    environment, _ = settings("")
    done = subprocess.run(
        COMMAND, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode != 0 and "Set GINLIB_HUB_PASSWORD" in done.stderr
