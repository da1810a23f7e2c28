"""What a long history costs: python -m benchmarks.history

A tap is an answer or a Next in a drill, with the redrawing of the drill and of a Progress widget,
as in a notebook that shows both. The figures are mean CPU times, packing included. "Site" is the
Python half of a page, run here.
"""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from ginlib.course.progress import backup
from ginlib.course.progress.journal import Journal, journal_of
from ginlib.present.core.bridge import BrowserStore
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.course.progress.simulated import size_of, with_history
from tests.present.driver import Driver

SHORT, LONG, ROUNDS = 100, 50_000, 20


def tap_cost(store):
    host = Host(store, link={"practise": "melds"})
    drill, progress = Driver("drill", host, seed=1).presenter, Driver("progress", host).presenter
    progress.view()
    taps, start = 0, time.process_time()
    for _ in range(ROUNDS):
        drill.on_practise("melds")
        while sitting := drill.sitting():
            drill.keep(sitting, sitting.exercise.solution)
            json.dumps([drill.view(), progress.view()])
            drill.on_next()
            json.dumps([drill.view(), progress.view()])
            taps += 2
    return (time.process_time() - start) / taps


def main():
    with TemporaryDirectory() as folder:
        hosts = {
            "Lab": lambda n: FolderStore(Path(folder, str(n))),
            "Site": lambda _: BrowserStore(),
        }
        tap_cost(BrowserStore())  # warms the caches
        for name, make in hosts.items():
            costs = []
            for attempts in (SHORT, LONG):
                store = with_history(make(attempts), attempts, questions=1000)
                released = size_of(store)
                journal_of(store).note("switch")
                costs.append(tap_cost(store))
            short, long = (f"{1000 * cost:.1f} ms" for cost in costs)
            print(f"{name}: {short} after {SHORT} attempts, {long} after {LONG:,}", end="")
            print(f" (x{costs[1] / costs[0]:.2f})")
    start = time.process_time()
    learner = Journal(store).read().current
    print(f"Opening {LONG:,} attempts: {time.process_time() - start:.2f} s, once a page")
    print(f"Characters stored: {size_of(store):,}; unpacked: {released:,}")
    print(f"Bytes in a backup: {len(backup.write_backup(store, learner)):,}")


if __name__ == "__main__":
    main()
