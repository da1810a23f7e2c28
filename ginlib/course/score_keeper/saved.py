"""Where the score keeper's games are stored: one key each, so a new game never replaces an old."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from ginlib.course.score_keeper.game import Ending, ScoredGame, read_name
from ginlib.rules.cards import Card
from ginlib.rules.rule_set import Rules
from ginlib.storage.decoding import decode
from ginlib.storage.store import Store
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

FORMAT, VERSION = "ginlib score sheet", 1
OPEN = "score-sheet.open"  # holds the key of the game on show
_GAME_KEY = re.compile(r"score-sheet\.\d{1,9}")

T = TypeVar("T")


def write_game(game: ScoredGame) -> str:
    deals = [
        {
            "knocker": ending.knocker,
            "knocker_deadwood": ending.knocker_deadwood,
            "defender_deadwood": ending.defender_deadwood,
            "big_gin": ending.big_gin,
            "first_upcard": ending.first_upcard,
            "hands": ending.hands,
        }
        for ending in game.endings
    ]
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.rules.values(),
        "names": game.names,
        "first_dealer": game.first_dealer,
        "upcard": game.upcard,
        "deals": deals,
    }
    return json.dumps(stored, default=str)


@lru_cache(maxsize=256)  # every redraw reads the store again, since another tab may have written
def read_game(saved: bytes | str) -> ScoredGame:
    text = decode(saved)
    try:
        stored = json.loads(text)
        if stored["format"] != FORMAT or _of(int, stored["version"]) < 1:
            raise TypeError
        if stored["version"] > VERSION:
            raise Unreadable(
                say("This score sheet was saved by a newer edition of the course. Open it there.")
            )
        one, other = (read_name(_of(str, name)) for name in _of(list, stored["names"]))
        return ScoredGame(
            Rules.from_values(_of(dict, stored["rules"])),
            (one, other),
            _of(int, stored["first_dealer"]),
            tuple(map(_ending, _of(list, stored["deals"]))),
            _card(stored["upcard"]),
        )
    except GinError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Unreadable(say("This is not a score sheet, or it is damaged.")) from None


def _ending(stored: Mapping[str, Any]) -> Ending:
    hands = tuple(_of(str, hand) for hand in _of(list, stored["hands"]))
    if len(hands) == 1:
        raise TypeError
    return Ending(
        None if stored["knocker"] is None else _of(int, stored["knocker"]),
        _of(int, stored["knocker_deadwood"]),
        _of(int, stored["defender_deadwood"]),
        _of(bool, stored["big_gin"]),
        _card(stored["first_upcard"]),
        hands,
    )


def _card(code: str | None) -> Card | None:
    return None if code is None else Card(code)


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError
    return value


class SavedSheets:
    def __init__(self, store: Store) -> None:
        self.store = store

    def keys(self) -> list[str]:
        """Oldest first."""
        return sorted(filter(_GAME_KEY.fullmatch, self.store.keys("score-sheet.")), key=number_of)

    def read(self, key: str) -> ScoredGame | GinError:
        try:
            return read_game(self.store.read(key) or "")
        except GinError as error:
            return error

    def open_key(self) -> str | None:
        keys, chosen = self.keys(), self.store.read(OPEN)
        return chosen if chosen in keys else keys[-1] if keys else None

    def new_key(self) -> str:
        return f"score-sheet.{max(map(number_of, self.keys()), default=0) + 1}"

    def open(self, key: str) -> None:
        if self.store.read(OPEN) != key:
            self.store.write(OPEN, key)


def number_of(key: str) -> int:
    return int(key.rpartition(".")[2])
