"""Adds a backup to the current learner's work. Nothing that is here is lost or hidden."""

from collections import Counter
from dataclasses import dataclass

from ginlib.course.drills.saved import UnfinishedRounds
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.backup import Backup, saved_by
from ginlib.course.progress.journal import journal_of
from ginlib.course.puzzles.tries import Tries
from ginlib.course.table.saved import SavedGames, tables_in
from ginlib.storage.formats import DRILL_ROUND, TABLE_GAME
from ginlib.storage.saved import BESIDE
from ginlib.storage.store import MemoryStore, Store


@dataclass(frozen=True)
class Loaded:
    steps: int
    items: int  # games, rounds and drafts
    earlier: int  # those of the games that went under Earlier games
    left_out: int  # other work has their place
    deals: int  # finished ones, kept for review
    puzzles: int  # first tries


def load(store: Store, backup: Backup) -> Loaded:
    journal = journal_of(store)
    learner = journal.read().current.id
    theirs = MemoryStore()
    for format, texts in backup.saved.items():
        theirs.replace((), {format.key(learner, name): text for name, text in texts.items()})

    # Games and rounds can move to a free place. Each one that has is taken out of `theirs`.
    count: Counter[str] = Counter()
    for table in tables_in(backup.saved.get(TABLE_GAME, {})):
        here = SavedGames(store, learner, table)
        taken, earlier = here.take_from(SavedGames(theirs, learner, table))
        count.update(items=taken, earlier=earlier)
    for drill in {_place(name).partition(".")[0] for name in backup.saved.get(DRILL_ROUND, {})}:
        rounds = UnfinishedRounds(store, learner, drill)
        count["items"] += rounds.take_from(UnfinishedRounds(theirs, learner, drill))
    count["deals"] = KeptDeals(store, learner).take_from(KeptDeals(theirs, learner))
    count["puzzles"] = Tries(store, learner).take_from(Tries(theirs, learner))

    # Drafts, and whatever cannot be read, have only their own place.
    stored = saved_by(store, learner)
    for format, texts in saved_by(theirs, learner).items():
        own = stored.get(format, {})
        in_use = set(map(_place, own))
        for name, text in texts.items():
            if _place(name) not in in_use:
                store.write(format.key(learner, name), text)
                count["items"] += 1
            elif text not in own.values():
                count["left out"] += 1
    steps = journal.merge(backup.events)
    return Loaded(
        steps, count["items"], count["earlier"], count["left out"], count["deals"], count["puzzles"]
    )


def _place(name: str) -> str:
    return name.partition(BESIDE)[0]
