"""A long history, as the first release would have stored it."""

import random
from functools import cache
from itertools import cycle, islice

from ginlib.course.drills import drill_question
from ginlib.course.exercises.skills import skills
from ginlib.course.exercises.work import Work
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.course.progress.events import write_events
from ginlib.course.progress.journal import Journal
from ginlib.storage.store import MemoryStore

SITTING = 20  # attempts in a log


@cache
def real_attempts(questions):
    """Drills in every skill. Most traps are fallen into, and a miss stores its whole question."""
    journal, chance = Journal(MemoryStore()), random.Random(1)
    for number in range(questions):
        skill = skills()[number // 10 % len(skills())].slug
        exercise, before = drill_question("history", skill, 2, "pagat", number), Work()
        drilled = [slug for slug, each in MISCONCEPTIONS.items() if exercise.kind in each.kinds]
        wrong = [answer for slug in drilled for answer in exercise.misled_answers(slug)]
        if wrong and chance.random() < 0.8:
            journal.record(exercise, miss := chance.choice(wrong), before, where="drill")
            before = before.after(miss)
        journal.record(exercise, exercise.solution, before, where="drill")
    return journal.read().current.events


def released_logs(attempts, *, questions=200):
    """Texts by key. Questions recur under new ids, too far apart for compression to notice."""
    chance, time, logs, ids = random.Random(2), 1_700_000_000_000, {}, {}
    events = islice(cycle(real_attempts(questions)), attempts)
    while sitting := list(islice(events, SITTING)):
        writer, log = chance.randbytes(6).hex(), []
        for number, event in enumerate(sitting):
            time += chance.randrange(2_000, 60_000)
            old = event["exercise"]
            if event.get("unaided"):
                ids[old] = old[:-16] + chance.randbytes(8).hex()
            log.append({**event, "id": f"{writer}-{number}", "time": time, "exercise": ids[old]})
            if "question" in event:
                log[-1]["question"] = {**event["question"], "id": ids[old]}
        logs[f"progress.first.{writer}"] = write_events(log)
    return logs


def with_history(store, attempts, **options):
    store.replace((), released_logs(attempts, **options))
    return store


def size_of(store):
    """In characters, as a browser counts them."""
    return sum(len(f"ginlib /gin/ {key}{store.read(key)}") for key in store.keys(""))
