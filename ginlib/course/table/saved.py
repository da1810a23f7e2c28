"""A learner's games at one table, in a store that other tabs write to as well."""

import re
from collections.abc import Iterable
from typing import Any

from ginlib.course.table.game import OPPONENTS, SORTS, Game, Order, lone_deal
from ginlib.rules.moves import parse_move
from ginlib.rules.notation import parse_cards
from ginlib.rules.scoring import Line
from ginlib.rules.showdown import Outcome
from ginlib.storage.format import Values
from ginlib.storage.formats import TABLE_GAME
from ginlib.storage.saved import BESIDE, Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase

MOST_FINISHED = 5  # among the earlier games; the unfinished ones stay until they are deleted
_FINISHED = ".finished"  # ends the key, so that old games can be counted without replaying them


class SavedGames:
    """The game, a deal played again for practice, and the games that these have replaced."""

    def __init__(self, store: Store, learner: str, table: str) -> None:
        self.learner, self._store = learner, store
        self._saved = Saved(store, TABLE_GAME, _read, _write)
        self._key = TABLE_GAME.key(learner, table)
        self._practice, self._previous = f"{self._key}.practice", f"{self._key}.previous"
        # Not under `_key`, where everything is read at each visit.
        self._older = TABLE_GAME.key(learner, f"older.{table}.")
        self.game: Game | None = None  # on the table, as last read or saved
        self.practising = False
        self._offered: Game | None = None

    def refresh(self) -> None:
        """Take up what is stored. While that is unchanged, `game` stays the same object."""
        practice = self._saved.get(self._practice)
        if stored := practice or self._saved.get(self._key):
            self._offered = None
        self.game, self.practising = stored or self._offered, practice is not None

    def offer(self, game: Game) -> None:
        """Put a game on an empty table. It is stored once it is touched, so a look leaves none."""
        self.game = self._offered = game

    @property
    def only_offered(self) -> bool:
        return self._offered is not None

    def save(self, game: Game) -> None:
        if self._offered and game.untouched:
            self.offer(game)
        else:
            self._saved.put(self._practice if self.practising else self._key, game)
            self.game, self._offered = game, None

    def begin(self, game: Game) -> None:
        self._offered = None
        self.stop_practising()
        if self.game:
            self._set_aside(self.game)
        self.save(game)

    def practise(self, game: Game) -> None:
        self.stop_practising()
        self._saved.put(self._practice, game)
        self.refresh()

    def stop_practising(self) -> None:
        self.refresh()
        if self.practising and self.game:
            if not self.game.over:
                self._add_to_older(self.game)
            self._saved.remove(self._practice)
            self.refresh()

    def previous(self) -> dict[str, Game]:
        """The game that was replaced last, by its key, if there is one."""
        return self._saved.all(self._previous)

    def has_older(self) -> bool:
        return bool(self._store.keys(self._older))

    def earlier(self) -> dict[str, Game]:
        """Every replaced game by its key, the latest first."""
        return self.previous() | dict(reversed(self._saved.all(self._older).items()))

    def bring_back(self, key: str) -> None:
        if game := self._saved.get(key):
            self.delete(key)
            self.begin(game)

    def delete(self, key: str) -> None:
        self._saved.remove(key)

    def troubles(self, *, older: bool = False) -> list[Phrase]:
        return self._saved.troubles(self._older if older else self._key)

    def unreadable(self, *, older: bool = False) -> list[str]:
        """The text of each such save, with those that the first release moved to `.damaged-…`."""
        prefix = self._older if older else self._key
        keys = {*self._saved.unreadable(prefix), *self._store.keys(f"{prefix}.damaged-")}
        return [self._store.read(key) or "" for key in sorted(keys)]

    def take_from(self, other: "SavedGames") -> tuple[int, int]:
        """Move another device's games here. Count all that are news, and those set aside.

        No game gives way, except to itself at a later move.
        """
        here = self._all()
        free = self._key not in here and self._practice not in here
        taken = set_aside = 0
        for key, game in other._all().items():
            other.delete(key)
            if any(each.follows(game) for each in here.values()):
                continue
            if behind := [place for place, each in here.items() if game.follows(each)]:
                self._saved.put(behind[-1], game)
                del here[behind[-1]]
            elif free and key in (self._key, self._practice):
                self._saved.put(key, game)
            else:
                self._saved.put(self._next_older(game), game)
                set_aside += 1
            taken += 1
        return taken, set_aside

    def _all(self) -> dict[str, Game]:
        """By key, the oldest first."""
        places = (self._previous, self._key, self._practice)
        found = {key: game for key in places if (game := self._saved.get(key))}
        return self._saved.all(self._older) | found

    def _set_aside(self, game: Game) -> None:
        if before := self._saved.get(self._previous):
            self._add_to_older(before)
        self._saved.put(self._previous, game)

    def _next_older(self, game: Game) -> str:
        names = " ".join(key.removeprefix(self._older) for key in self._store.keys(self._older))
        number = max(map(int, re.findall(r"\d{5}", names)), default=0) + 1
        return f"{self._older}{number:05}{_FINISHED * game.over}"

    def _add_to_older(self, game: Game) -> None:
        self._saved.put(self._next_older(game), game)
        finished = [key for key in self._store.keys(self._older) if key.endswith(_FINISHED)]
        for key in finished[:-MOST_FINISHED]:
            self.delete(key)


def tables_in(names: Iterable[str]) -> set[str]:
    """The tables that these saved games belong to. A name is a key without format and learner."""
    return {name.removeprefix("older.").partition(".")[0].partition(BESIDE)[0] for name in names}


def read_order(text: str) -> Order:
    return text if text in SORTS else parse_cards(text)


def write_lines(lines: Iterable[Line]) -> list[object]:
    return [(line.player, line.points, line.outcome) for line in lines]


def read_lines(written: Iterable[Any]) -> tuple[Line, ...]:
    return tuple(Line(player, points, Outcome(ending)) for player, points, ending in written)


def _write(game: Game) -> Values:
    from ginlib.play.record import write_record  # TOML is slow to load in a browser

    values = {
        "opponent": game.opponent,
        "one_deal": game.one_deal,
        "orders": [str(order) for order in game.orders],
        "record": write_record(game.match, game.recorded_names),
    }
    if not game.given_luck:
        return values
    return values | {
        "luck": game.given_luck,
        "before": write_lines(game.match.before.lines),
        "friend": [*map(str, game.friend)],
    }


def _read(values: Values) -> Game:
    from ginlib.play.record import read_record

    match, names = read_record(TABLE_GAME.field(values, "record", str))
    first, second = map(read_order, values["orders"])
    if (opponent := TABLE_GAME.field(values, "opponent", str)) not in OPPONENTS:
        raise TABLE_GAME.damaged("opponent")
    if luck := TABLE_GAME.field(values, "luck", str, ""):
        match = lone_deal(match.deal, match.dealer, read_lines(values["before"]), luck)
    friend = tuple(map(parse_move, TABLE_GAME.field(values, "friend", list, [])))
    one_deal = TABLE_GAME.field(values, "one_deal", bool)
    game = Game(match, opponent, names, one_deal, (first, second), luck, friend)
    if friend and not game.friends_play.over:
        raise TABLE_GAME.damaged("friend")
    return game
