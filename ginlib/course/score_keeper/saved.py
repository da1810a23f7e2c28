"""Where score sheets are stored: one key each, so a new game never replaces an old one."""

import re
import zlib
from dataclasses import asdict, dataclass, replace

from ginlib.course.score_keeper.game import Ending, ScoredGame, read_name
from ginlib.rules.cards import Card
from ginlib.rules.rule_set import Rules
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT, SCORE_SHEET
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase
from ginlib.text.errors import GinError

PREFIX = "score-sheet."
OPEN = "score-sheet.open"  # holds the key of the game on show
CHANGES = "undo.score-sheet"
MOST_CHANGES = 30
_GAME_KEY = re.compile(r"score-sheet\.\d{1,9}")


def write_game(game: ScoredGame) -> str:
    return SCORE_SHEET.write(_values(game))


def read_game(saved: bytes | str) -> ScoredGame:
    with SCORE_SHEET.reading():
        return _game(SCORE_SHEET.read(saved))


def _values(game: ScoredGame) -> Values:
    return {
        "rules": game.rules.values(),
        "names": game.names,
        "first_dealer": game.first_dealer,
        "upcard": game.upcard,
        "deals": [vars(ending) for ending in game.endings],
    }


def _game(values: Values) -> ScoredGame:
    field = SCORE_SHEET.field
    one, other = _texts(values, "names")
    return ScoredGame(
        Rules.from_values(field(values, "rules", dict)),
        (read_name(one), read_name(other)),
        field(values, "first_dealer", int),
        tuple(map(_ending, field(values, "deals", list))),
        _card(values["upcard"]),
    )


def _ending(values: Values) -> Ending:
    field = SCORE_SHEET.field
    if len(hands := _texts(values, "hands")) == 1:
        raise SCORE_SHEET.damaged("hands")
    return Ending(
        None if values["knocker"] is None else field(values, "knocker", int),
        field(values, "knocker_deadwood", int),
        field(values, "defender_deadwood", int),
        field(values, "big_gin", bool),
        _card(values["first_upcard"]),
        hands,
    )


def _texts(values: Values, name: str) -> tuple[str, ...]:
    texts = SCORE_SHEET.field(values, name, list)
    if not all(isinstance(text, str) for text in texts):
        raise SCORE_SHEET.damaged(name)
    return tuple(texts)


def _card(code: str | None) -> Card | None:
    return None if code is None else Card(code)


def stamp_of(key: str, game: ScoredGame) -> int:
    """Tells a sheet's deals from what they become, so that an old tap or tab does no harm."""
    return zlib.crc32(repr((key, game.rules.values(), game.endings)).encode())


def number_of(key: str) -> int:
    return int(key.removeprefix(PREFIX))


@dataclass(frozen=True)
class Change:
    """What Undo can take back."""

    key: str
    before: str  # the sheet as it was stored, so that even a damaged one can come back
    after: int | None  # its stamp since then; None if it was deleted


def _changes(values: Values) -> list[Change]:
    changes = [
        Change(DRAFT.field(each, "key", str), DRAFT.field(each, "before", str), each["after"])
        for each in values["changes"]
    ]
    if not all(_GAME_KEY.fullmatch(change.key) for change in changes):
        raise DRAFT.damaged("key")
    return changes


class SavedSheets:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._games = Saved(store, SCORE_SHEET, _game, _values)
        self._changes = Saved(
            store, DRAFT, _changes, lambda changes: {"changes": list(map(asdict, changes))}
        )

    def every_key(self) -> list[str]:
        """Oldest first, with those that cannot be read."""
        return sorted(filter(_GAME_KEY.fullmatch, self.store.keys(PREFIX)), key=number_of)

    def get(self, key: str) -> ScoredGame | None:
        return self._games.get(key)

    def unreadable(self) -> dict[str, GinError]:
        errors = self._games.unreadable(PREFIX)
        return {key: errors[key] for key in filter(_GAME_KEY.fullmatch, errors)}

    def troubles(self) -> list[Phrase]:
        """About what Undo has stored."""
        return self._changes.troubles(CHANGES)

    def open_key(self) -> str | None:
        keys, chosen = self.every_key(), self.store.read(OPEN)
        return chosen if chosen in keys else keys[-1] if keys else None

    def new_key(self) -> str:
        """A deleted sheet's number stays free for as long as Undo can bring it back."""
        used = [*self.every_key(), *(change.key for change in self._history())]
        return f"{PREFIX}{max(map(number_of, used), default=0) + 1}"

    def open(self, key: str) -> None:
        if self.store.read(OPEN) != key:
            self.store.write(OPEN, key)

    def put(self, key: str, game: ScoredGame) -> None:
        self._games.put(key, game)
        self.open(key)

    def change(self, key: str, before: ScoredGame, after: ScoredGame) -> None:
        """Store other deals, and remember the old ones for Undo."""
        self.put(key, after)
        if before.endings != after.endings:
            self._remember(Change(key, write_game(before), stamp_of(key, after)))

    def delete(self, key: str) -> None:
        if (text := self.store.read(key)) is not None:
            self.store.delete(key)
            self._remember(Change(key, text, None))

    def last_change(self, key: str, game: ScoredGame) -> Change | None:
        """The latest deletion of a sheet, or the change that gave this sheet its deals."""
        undoable = (None, stamp_of(key, game))
        return next((each for each in self._history()[::-1] if each.after in undoable), None)

    def undo(self, change: Change, game: ScoredGame) -> None:
        if change.after is None:
            free = self.store.read(change.key) is None
            self.store.write(change.key if free else self.new_key(), change.before)
        else:  # only the deals go back: a name may have been typed since
            before = read_game(change.before)
            upcard = before.upcard if len(before.endings) < len(game.endings) else game.upcard
            self.put(change.key, replace(game, endings=before.endings, upcard=upcard))
        self._changes.put(CHANGES, [each for each in self._history() if each is not change])

    def _history(self) -> list[Change]:
        return self._changes.get(CHANGES) or []

    def _remember(self, change: Change) -> None:
        self._changes.put(CHANGES, [*self._history(), change][-MOST_CHANGES:])
