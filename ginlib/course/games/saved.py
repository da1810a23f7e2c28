"""A learner's latest deals in the store, a key each, so that two tabs never write to one."""

import time
from dataclasses import replace

from ginlib.course.games.deal import KeptDeal, Verdict, read_deal, write_deal
from ginlib.course.table.game import Game
from ginlib.storage.formats import KEPT_DEAL
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase

MOST_DEALS = 200


class KeptDeals:
    """Hold on to one: it reads each text only once."""

    def __init__(self, store: Store, learner: str) -> None:
        self.learner, self._store, self._prefix = learner, store, KEPT_DEAL.key(learner)
        self._saved = Saved(store, KEPT_DEAL, read_deal, write_deal)
        self._begun: dict[str, list[Verdict]] = {}

    def all(self) -> list[KeptDeal]:
        """The oldest first."""
        return list(self._saved.all(self._prefix).values())

    def named(self, id: str) -> KeptDeal | None:
        keys = (key for key in self._store.keys(self._prefix) if key.endswith(f".{id}"))
        return next(filter(None, map(self._saved.get, keys)), None)

    def unjudged(self) -> list[KeptDeal]:
        return [deal for deal in self.all() if deal.verdicts is None]

    def add(self, game: Game) -> None:
        """The deal that has just ended. Cards that were played before count only the first time."""
        deal = KeptDeal.of(game, self._now())
        if not self.named(deal.id):
            self._saved.put(self._key(deal), deal)
            self._drop_oldest()

    def first_play(self, game: Game) -> KeptDeal | None:
        """How the cards of this game's last deal went, if they have been played to the end."""
        return self.named(KeptDeal.of(game, 0).id)

    def judge(self, deal: KeptDeal, most: int | None = None) -> None:
        """Have the coach go through a deal, or through so many more of its decisions."""
        from ginlib.course.games.verdicts import verdict_on  # slow to load in a browser

        found = self._begun.setdefault(deal.id, [])
        found += [verdict_on(each, deal.opponent) for each in deal.decisions[len(found) :][:most]]
        if len(found) == len(deal.decisions):
            self._saved.put(self._key(deal), replace(deal, verdicts=tuple(found)))
            del self._begun[deal.id]

    def troubles(self) -> list[Phrase]:
        return self._saved.troubles(self._prefix)

    def take_from(self, other: "KeptDeals") -> int:
        """Move another device's deals here, and count those that are news."""
        here, theirs = {deal.id for deal in self.all()}, other._saved.all(other._prefix)
        for deal in theirs.values():
            if deal.id not in here:
                self._saved.put(self._key(deal), deal)
        for key in theirs:
            other._saved.remove(key)
        self._drop_oldest()
        return len({deal.id for deal in self.all()} - here)

    def _drop_oldest(self) -> None:
        for key in self._store.keys(self._prefix)[:-MOST_DEALS]:
            self._saved.remove(key)

    def _key(self, deal: KeptDeal) -> str:
        return f"{self._prefix}{deal.time:013}.{deal.id}"

    def _now(self) -> int:
        """After the latest deal, even if the clock has been put back."""
        latest = filter(None, map(self._saved.get, reversed(self._store.keys(self._prefix))))
        return max(time.time_ns() // 10**6, next((deal.time + 1 for deal in latest), 0))
