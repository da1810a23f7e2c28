"""A game at the table: the match, who plays it, and how each holds their cards."""

import random
from dataclasses import dataclass, replace
from typing import TypeAlias
from zlib import crc32

from ginlib.rules.cards import Cards
from ginlib.rules.match import Match
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules
from ginlib.text.typed import tidy_name

YOU, COMPUTER = 0, 1  # the players of a game against the computer
PERSON = "person"
LONGEST_NAME = 20
OPPONENTS = {
    "beginner": (say("Beginner"), say("Makes slips")),
    "simple": (say("Steady"), say("Knocks at once")),
    "expert": (say("Expert"), say("Reads your play")),
    PERSON: (say("Two people"), say("Pass this device")),
}
BOTS = {key: name for key, (name, _) in OPPONENTS.items() if key != PERSON}
SORTS = {"melds": say("By melds"), "suit": say("By suit"), "rank": say("By rank")}

Order: TypeAlias = str | Cards  # a key of SORTS, or the cards as their player put them
_AS_DEALT = ("melds", "melds")


@dataclass(frozen=True)
class Game:
    match: Match
    opponent: str  # a key of OPPONENTS
    names: tuple[str, str] = ("", "")  # of two people
    one_deal: bool = False
    orders: tuple[Order, Order] = _AS_DEALT

    @property
    def two_people(self) -> bool:
        return self.opponent == PERSON

    @property
    def over(self) -> bool:
        return self.match.deal.result is not None and (self.one_deal or self.match.over)

    @property
    def luck(self) -> str:
        """The seed of the computer's play in the last deal."""
        return fingerprint(f"{self.match.seed}/{len(self.match.deals)}")

    def name(self, player: int) -> str:
        if self.two_people:
            return self.names[player] or str(say("Player {number}", number=player + 1))
        return str(say("You") if player == YOU else BOTS[self.opponent])

    def level(self, player: int) -> str:
        """Which computer opponent this player is, if any."""
        return self.opponent if player == COMPUTER and not self.two_people else ""

    @property
    def untouched(self) -> bool:
        """Whether you have yet to make a move or to arrange a card."""
        seat = self.match.seat_of(YOU)
        moved = any(event.seat == seat for event in self.match.deal.history)
        return not moved and len(self.match.deals) == 1 and self.orders == _AS_DEALT

    def ordered(self, player: int, order: Order) -> "Game":
        return replace(self, orders=(self.orders[0], order) if player else (order, self.orders[1]))

    def next_deal(self) -> "Game":
        """A way of sorting carries over, but an order of single cards cannot."""
        first, second = ("melds" if isinstance(each, Cards) else each for each in self.orders)
        return replace(self, match=self.match.next_deal(), orders=(first, second))

    def follows(self, other: "Game") -> bool:
        """Whether this is that game, at the same move or at a later one."""
        *ended, last = other.match.deals
        return (
            (self.opponent, self.names, self.one_deal)
            == (other.opponent, other.names, other.one_deal)
            and len(self.match.deals) > len(ended)
            and len(self.match.deals[len(ended)].moves) >= len(last.moves)
            and self.match.at(len(ended), len(last.moves)) == other.match
        )

    def again_from(self, index: int, count: int) -> "Game":
        """One deal, to be played again after `count` of its moves."""
        if self.match.deals[index].result is None:
            raise AgainstTheRules(say("Only a deal that has ended can be played again."))
        match = self.match.at(index, count)
        if match.deal.result:
            raise AgainstTheRules(say("The deal ends here. Go back to an earlier move first."))
        return replace(self, match=match, one_deal=True)

    @property
    def recorded_names(self) -> tuple[str, str]:
        return (self.name(0), self.name(1)) if self.two_people else ("", "")

    def record(self) -> str:
        from ginlib.play.record import write_record  # TOML is slow to load in a browser

        bot = "" if self.two_people else self.opponent
        return write_record(self.match, self.recorded_names, opponent=bot)


def open_record(data: bytes, suggested: str) -> tuple[Game, bool]:
    """The game, and whether the record says who plays it. If not, `suggested` does."""
    from ginlib.play.record import read_opponent, read_record

    match, names = read_record(data)
    first, second = map(short_name, names)
    if first or second:
        return Game(match, PERSON, (first, second)), True
    if (opponent := read_opponent(data)) in BOTS:
        return Game(match, opponent), True
    return Game(match, suggested if suggested in BOTS else "simple"), False


def short_name(typed: str) -> str:
    return tidy_name(typed)[:LONGEST_NAME]


def fresh_seed() -> str:
    return f"{random.getrandbits(96):x}"


def fingerprint(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
