"""How the time to grade grows with the class: python -m benchmarks.grading

Each class is one zip of different 10-question hand-ins, a third of whose pupils hold a
misconception. The time is CPU time for unzipping, marking, matching a roster, drawing the page and
writing both CSV files. Each class is graded once, in a new process, as a teacher's would be.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from ginlib.course.classroom.hand_in import write_hand_in
from tests.course.classroom.simulated import an_assignment, simulated
from tests.course.gradebook.graded import zipped
from tests.present.driver import Driver

SIZES = (30, 100, 300, 1000)
HELD = ("ace-high", None, None, "court-values", None, None, "layoff-missed", None, None)


def seconds(size, archive):
    rows = "".join(f'"{number}, Pupil",p{number}\n' for number in range(size))
    page = Driver("gradebook")
    start = time.process_time()
    page.upload({"class.zip": archive})
    while due := page.find(data_after="0"):
        page.use(due[0])
    page.upload({"roster.csv": f"Student,ID\n{rows}".encode()}, place=-1)
    page.press("Download the marks").press("Download the filled roster")
    spent = time.process_time() - start
    assert f"Marks to fill in: {size}." in page.text
    return spent


def main():
    assignment = an_assignment(skills=("melds", "deadwood", "knock", "layoffs", "scoring"), level=2)
    files = [
        write_hand_in(simulated(assignment, f"Pupil {n}", f"p{n}", holds=HELD[n % len(HELD)]))
        for n in range(max(SIZES))
    ]
    print("hand-ins  seconds  ms each  against the first")
    first = None
    for size in SIZES:
        archive = zipped({f"{n}.json": file for n, file in enumerate(files[:size])})
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            each = pool.submit(seconds, size, archive).result() / size
        first = first or each
        print(f"{size:8}  {each * size:7.2f}  {each * 1000:7.1f}  {each / first:17.2f}")


if __name__ == "__main__":
    main()
