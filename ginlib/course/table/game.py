"""A game at the table, and how it is kept between visits."""

import json
import random
from dataclasses import dataclass, replace
from typing import Any, TypeAlias
from zlib import crc32

from ginlib.rules.cards import Cards
from ginlib.rules.match import Match
from ginlib.rules.notation import parse_cards
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable
from ginlib.text.typed import tidy_name

VERSION = 1
YOU, COMPUTER = 0, 1  # the players of a game against the computer
PERSON = "person"
LONGEST_NAME = 20
OPPONENTS = {
    "beginner": (say("Beginner"), say("Makes slips")),
    "simple": (say("Steady"), say("Knocks at once")),
    "expert": (say("Expert"), say("Reads your play")),
    PERSON: (say("Two people"), say("Pass this device")),
}
SORTS = {"melds": say("By melds"), "suit": say("By suit"), "rank": say("By rank")}

Order: TypeAlias = str | Cards  # a key of SORTS, or the cards as their player put them

_DAMAGED = say("Your saved game is damaged and cannot be opened. It has been kept as it is.")


@dataclass(frozen=True)
class Game:
    match: Match
    opponent: str  # a key of OPPONENTS
    names: tuple[str, str] = ("", "")  # of two people
    one_deal: bool = False
    orders: tuple[Order, Order] = ("melds", "melds")

    @property
    def two_people(self) -> bool:
        return self.opponent == PERSON

    @property
    def over(self) -> bool:
        return self.match.deal.result is not None and (self.one_deal or self.match.over)

    def name(self, player: int) -> str:
        if self.two_people:
            return self.names[player] or str(say("Player {number}", number=player + 1))
        return str(say("You") if player == YOU else say("Computer"))

    def ordered(self, player: int, order: Order) -> "Game":
        return replace(self, orders=(self.orders[0], order) if player else (order, self.orders[1]))

    def next_deal(self) -> "Game":
        """A way of sorting carries over, but an order of single cards cannot."""
        first, second = (Cards() if isinstance(each, Cards) else each for each in self.orders)
        return replace(self, match=self.match.next_deal(), orders=(first, second))

    def again_from(self, index: int, count: int) -> "Game":
        """One deal, to be played again after `count` of its moves."""
        if self.match.deals[index].result is None:
            raise AgainstTheRules(say("Only a deal that has ended can be played again."))
        match = self.match.at(index, count)
        if match.deal.result:
            raise AgainstTheRules(say("The deal ends here. Go back to an earlier move first."))
        return replace(self, match=match, one_deal=True)

    def record(self) -> str:
        from ginlib.play.record import write_record  # TOML is slow to load in a browser

        names = (self.name(0), self.name(1)) if self.two_people else ("", "")
        return write_record(self.match, names)


def open_record(data: bytes, opponent: str) -> Game:
    """A record with names is a game between two people. Any other is against the computer."""
    from ginlib.play.record import read_record

    match, names = read_record(data)
    first, second = map(short_name, names)
    computer = "simple" if opponent == PERSON else opponent
    return Game(match, PERSON if first or second else computer, (first, second))


def short_name(typed: str) -> str:
    return tidy_name(typed)[:LONGEST_NAME]


def fresh_seed() -> str:
    return f"{random.getrandbits(96):x}"


def write_game(game: Game) -> str:
    saved = {
        "version": VERSION,
        "opponent": game.opponent,
        "one_deal": game.one_deal,
        "orders": [str(order) for order in game.orders],
        "record": game.record(),
    }
    return json.dumps(saved)


def read_game(text: str) -> Game:
    try:
        saved = json.loads(text)
        if saved["version"] <= VERSION:
            return _game(saved)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unreadable(_DAMAGED) from None
    raise Unreadable(
        say("Your saved game comes from a newer edition of the course. It has been kept as it is.")
    )


def _game(saved: dict[str, Any]) -> Game:
    from ginlib.play.record import read_record

    match, names = read_record(str(saved["record"]))
    first, second = (order if order in SORTS else parse_cards(order) for order in saved["orders"])
    if saved["opponent"] not in OPPONENTS:
        raise KeyError(saved["opponent"])
    return Game(match, saved["opponent"], names, bool(saved["one_deal"]), (first, second))


class Shelf:
    """One table's place in the store, which other tabs may write to as well.

    It holds the game, the unfinished game that it replaced, a deal that is being played again for
    practice, and every save that could not be read.
    """

    def __init__(self, store: Store, key: str) -> None:
        self.store, self.key = store, key
        self.game: Game | None = None
        self.damage: Phrase | None = None
        self._known: tuple[str, str | None] = (key, None)

    @property
    def practising(self) -> bool:
        return self._read("practice") is not None

    @property
    def has_previous(self) -> bool:
        return self._read("previous") is not None

    def refresh(self) -> bool:
        """Take up what is stored. Gives whether that differs from the game in hand."""
        key = f"{self.key}.practice" if self.practising else self.key
        text = self.store.read(key)
        if (key, text) == self._known:
            return False
        self._known, self.game, self.damage = (key, text), None, None
        try:
            self.game = None if text is None else read_game(text)
        except GinError as error:
            self.damage = error.phrase
        return True

    def save(self, game: Game) -> None:
        key, text = self._known[0], write_game(game)
        self.store.write(key, text)
        self._known, self.game = (key, text), game

    def begin(self, game: Game) -> None:
        """Save another game, and keep the one before it if that is unfinished."""
        self.stop_practising()
        self._keep_damaged()
        if self.game and not self.game.over:
            self.store.write(f"{self.key}.previous", write_game(self.game))
        self.save(game)

    def bring_back(self) -> None:
        if (text := self._read("previous")) is not None:
            previous = read_game(text)
            self.store.delete(f"{self.key}.previous")
            self.begin(previous)

    def practise(self, game: Game) -> None:
        self.store.write(f"{self.key}.practice", write_game(game))
        self.refresh()

    def stop_practising(self) -> None:
        if self.practising:
            self._keep_damaged()
            self.store.delete(f"{self.key}.practice")
            self.refresh()

    def damaged(self) -> list[str]:
        """The text of every save that could not be read."""
        kept = [self.store.read(key) for key in self.store.keys(f"{self.key}.damaged-")]
        return [text for text in [*kept, self._known[1] if self.damage else None] if text]

    def _keep_damaged(self) -> None:
        if self.damage and (text := self._known[1]):
            self.store.write(f"{self.key}.damaged-{fingerprint(text)}", text)
        self.damage = None

    def _read(self, part: str) -> str | None:
        return self.store.read(f"{self.key}.{part}")


def fingerprint(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
