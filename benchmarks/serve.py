"""How soon a saved chapter shows in the browser under `ginlib serve`, against a whole build.

    python -m benchmarks.serve [--runs 3] [CHAPTER ...]

It works on a copy of the course, with every edition. Each save adds a sentence, and is timed until
the page shows it. Processor time is that of the server and its children, which a busy machine
changes little.
"""

import argparse
import os
import re
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from ginlib.site import runtime
from ginlib.text.content import SHIPPED
from tests.browser.hosting import PATIENCE, launch, wait_until_live

CHAPTERS = ("melds", "odds", "strategy", "lesson-plans", "glossary")
MOST_SECONDS, MOST_SHARE = 3, 1 / 5
GINLIB = (sys.executable, "-m", "ginlib")


def copy_course(scratch: Path) -> Path:
    root = scratch / "course"
    for name in ("book", "exercises", "tasks", "translations"):
        shutil.copytree(SHIPPED / name, root / name)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(SHIPPED / name, root)
    (scratch / f"pyodide-{runtime.VERSION}.tgz").write_bytes(runtime.tarball())
    os.environ |= {"GINLIB_CONTENT": str(root), "GINLIB_CACHE": str(scratch)}
    return root


def whole_build(out: Path) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    start = time.perf_counter()
    subprocess.run([*GINLIB, "build", out], check=True, capture_output=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def processor_time(server: subprocess.Popen) -> float:
    top = psutil.Process(server.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (top, *top.children()))


def save(page, server: subprocess.Popen, chapter: Path) -> tuple[float, float]:
    wait_until_live(page)
    time.sleep(2)  # so that no work of the last load is counted
    sentence = f"Saved at {time.time_ns()}."
    before, start = processor_time(server), time.perf_counter()
    with chapter.open("a", encoding="utf-8") as file:
        file.write(f"\n{sentence}\n")
    page.wait_for_function("text => document.body?.textContent.includes(text)", arg=sentence)
    return time.perf_counter() - start, processor_time(server) - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("chapters", nargs="*", default=CHAPTERS)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    within = True
    with tempfile.TemporaryDirectory() as scratch:
        root = copy_course(Path(scratch))
        clock, processor = whole_build(Path(scratch, "site"))
        print(f"A whole build: {clock:.1f} s, and {processor:.1f} s of processor time")
        command = [*GINLIB, "serve", "--port", "0", "--no-browser"]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, **quiet) as server, sync_playwright() as playwright:
            try:
                url = re.search(r"http://\S+", server.stdout.readline())[0]
                page = launch(playwright).new_page()
                page.set_default_timeout(PATIENCE)
                for name in args.chapters:
                    page.goto(f"{url}{name}.html")
                    runs = [save(page, server, root / f"book/{name}.md") for _ in range(args.runs)]
                    seen, used = map(statistics.median, zip(*runs, strict=True))
                    print(
                        f"{name}: {seen:.2f} s ({seen / clock:.0%} of a build), "
                        f"and {used:.2f} s of processor time ({used / processor:.0%})"
                    )
                    within &= seen <= min(MOST_SECONDS, MOST_SHARE * clock)
            finally:
                server.send_signal(signal.SIGINT)
    print(f"The limits are {MOST_SECONDS} s and {MOST_SHARE:.0%}:", "met" if within else "MISSED")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
