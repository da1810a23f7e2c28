"""A game at the table: the match, who plays it, and how each holds their cards."""

import random
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeAlias
from zlib import crc32

from ginlib.rules.cards import Cards
from ginlib.rules.deal import Deal
from ginlib.rules.match import Match
from ginlib.rules.moves import Move
from ginlib.rules.scoring import Line, ScoreSheet
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt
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
_OVER = say("The game is over. Start a new one to play on.")


def check_opponent(opponent: object, among: Collection[str]) -> None:
    if not isinstance(opponent, str) or opponent not in among:
        raise Unreadable(
            say(
                'There is no opponent called "{typed}". Choose one of: {known}.',
                typed=excerpt(opponent),
                known=Series(tuple(among)),
            )
        )


@dataclass(frozen=True)
class Game:
    match: Match
    opponent: str  # a key of OPPONENTS
    names: tuple[str, str] = ("", "")  # of two people
    one_deal: bool = False
    orders: tuple[Order, Order] = _AS_DEALT
    given_luck: str = ""  # for a deal that was taken out of its game
    friend: tuple[Move, ...] = ()  # the whole deal, as it went for the friend who sent it

    @property
    def two_people(self) -> bool:
        return self.opponent == PERSON

    @property
    def over(self) -> bool:
        return self.match.deal.result is not None and (self.one_deal or self.match.over)

    @property
    def luck(self) -> str:
        """The seed of the computer's play in the last deal."""
        return self.given_luck or fingerprint(f"{self.match.seed}/{len(self.match.deals)}")

    @property
    def points(self) -> int:
        """Yours from the last deal, once it has ended: below 0 if you lost it."""
        return your_points(self.match.sheet.lines[-1])

    @property
    def friends_play(self) -> "Game":
        deal = reduce(Deal.play, self.friend, self.match.deal.after(0))
        return replace(self, match=self.match.with_deal(deal), friend=())

    def begins_like(self, other: "Game") -> bool:
        """Whether the last deals have the same cards, seats, rules, score and opponent."""
        one, two = (
            (m.deal.dealt, m.dealer, m.before, game.opponent, game.luck)
            for game, m in ((self, self.match), (other, other.match))
        )
        return one == two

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
        if self.over:
            raise AgainstTheRules(_OVER)
        first, second = ("melds" if isinstance(each, Cards) else each for each in self.orders)
        return replace(self, match=self.match.next_deal(), orders=(first, second))

    def follows(self, other: "Game") -> bool:
        """Whether this is that game, at the same move or at a later one."""
        *ended, last = other.match.deals
        return (
            (self.opponent, self.names, self.one_deal, self.friend)
            == (other.opponent, other.names, other.one_deal, other.friend)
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
        return replace(self, match=match, one_deal=True, friend=())

    @property
    def recorded_names(self) -> tuple[str, str]:
        return (self.name(0), self.name(1)) if self.two_people else ("", "")

    def record(self) -> str:
        from ginlib.play.record import write_record  # TOML is slow to load in a browser

        bot = "" if self.two_people else self.opponent
        return write_record(self.match, self.recorded_names, opponent=bot)


def lone_deal(deal: Deal, dealer: int, before: Iterable[Line], seed: str) -> Match:
    """One deal, at the score that these earlier lines make."""
    sheet = ScoreSheet(deal.rules)
    for line in before:
        sheet = sheet.record(line.player, line.points, line.outcome)
    if sheet.over:
        raise AgainstTheRules(_OVER)
    return replace(Match.start(deal.rules, seed, first_dealer=dealer, deal=deal), before=sheet)


def your_points(line: Line) -> int:
    return -line.points if line.player == COMPUTER else line.points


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
