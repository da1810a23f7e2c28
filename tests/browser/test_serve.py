"""`ginlib serve`, as an author uses it: save, and look."""

import os
import re
import signal
import urllib.request
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ginlib.site import runtime
from tests.site.small_course import edit, ginlib, read_until, write_course

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def course(tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "temp").mkdir()
    (tmp_path / "cache" / f"pyodide-{runtime.VERSION}.tgz").write_bytes(runtime.tarball())
    return write_course(tmp_path / "course")


@pytest.fixture
def run(course, tmp_path):
    started = []

    def run(*arguments):
        places = {"GINLIB_CACHE": str(tmp_path / "cache"), "TMPDIR": str(tmp_path / "temp")}
        started.append(ginlib(course, *arguments, **places))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.terminate()


@pytest.fixture
def site():
    return SimpleNamespace(url="")  # each test starts its own server


def serve(run):
    process = run("serve", "--port", "0", "--no-browser")
    said = read_until(process, r"http://\S+")
    return process, re.search(r"http://\S+", said)[0], said


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    return process.communicate()[0]  # which ends only when every child has


def test_the_page_follows_each_save(course, run, visit, tmp_path):
    visit.allow("404|ERR_CONNECTION")
    index, quiz = course / "book/index.md", course / "book/quiz.md"
    edit(index, "See", "{py}`1 / 0` See")
    process, url, _ = serve(run)
    page = visit(url, live=False, service_workers="allow")
    problems, text = page.locator("#problems"), page.locator("article")
    expect(problems).to_contain_text(f"{index}:3")

    edit(index, "1 / 0", "6 * 7")
    expect(text).to_contain_text("42 See Values")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    edit(quiz, "# Quiz", "# Test")
    expect(page.locator("a[rel=next]")).to_contain_text("Test")

    edit(quiz, "## Values", "## Worth")  # which breaks a link in the other page
    expect(problems).to_contain_text(f"{index}:3")
    expect(text).to_contain_text("42 See Values")
    edit(index, "#values", "#worth")
    expect(text).to_contain_text("42 See Worth")
    expect(problems).to_have_count(0)

    edit(index, "6 * 7", "6 * 9")
    expect(text).to_contain_text("54")
    said = press_ctrl_c(process)
    assert process.returncode == 130
    assert said.split("Typesetting")[-1].split()[3:] == ["Running", "index", "Stopped."]
    built = [path for path in (tmp_path / "cache").rglob("*.html") if path.parent.name == "site"]
    assert built and not any(b"_preview" in path.read_bytes() for path in built)

    _, url, said = serve(run)
    assert "Typesetting" not in said
    with DIRECT.open(f"{url}{runtime.FOLDER}/pyodide.asm.wasm") as response:
        assert response.headers["Content-Type"] == "application/wasm"


@pytest.mark.parametrize("command", ["serve --port 0 --no-browser", "build out"])
def test_ctrl_c_during_typesetting_leaves_nothing(course, run, tmp_path, command):
    edit(course / "book/quiz.md", "from ginlib", "import time; time.sleep(600)\nfrom ginlib")
    before = sorted(tmp_path.rglob("*.*"))
    process = run(*command.split())
    read_until(process, "Running quiz")
    assert (press_ctrl_c(process).strip(), process.returncode) == ("Stopped.", 130)
    assert sorted(tmp_path.rglob("*.*")) == before
    assert not [*(tmp_path / "temp").iterdir(), *course.glob("out")]
