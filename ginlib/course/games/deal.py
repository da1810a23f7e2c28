"""One finished deal against the computer, and what the coach found in it."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import TYPE_CHECKING, NamedTuple

from ginlib.course.table.game import BOTS, YOU, Game, fingerprint, lone_deal, your_points
from ginlib.course.table.saved import read_lines, write_lines
from ginlib.play.themes import THEMES
from ginlib.rules.cards import Cards
from ginlib.rules.deal import Deal
from ginlib.rules.dealing import Dealt
from ginlib.rules.match import Match
from ginlib.rules.rule_set import Rules
from ginlib.rules.scoring import Line
from ginlib.storage.format import Values
from ginlib.storage.formats import KEPT_DEAL

if TYPE_CHECKING:
    from ginlib.play.coach.review import Decision

_LAST_TIME = 10**13  # a key has 13 digits for it


class Verdict(NamedTuple):
    """On one of the learner's decisions."""

    after: int  # so many of the deal's moves
    loss: float  # against the coach's move; weighted by the score, once anybody has scored
    mistake: bool  # the loss is more than noise
    theme: str  # a key of THEMES


@dataclass(frozen=True)
class KeptDeal:
    """Only `match`, `game` and `decisions` replay the moves, so hundreds are quick to read."""

    time: int  # when it ended, in milliseconds since 1970
    opponent: str  # a key of BOTS
    luck: str  # the seed of the opponent's slips
    rules: Rules
    dealer: int  # YOU or COMPUTER
    cards: tuple[str, ...]  # as in `Dealt`
    moves: str
    lines: tuple[Line, ...]  # of the game's score sheet, down to this deal's own
    game_winner: int | None = None  # if this deal ended a whole game
    verdicts: tuple[Verdict, ...] | None = None  # until the coach has been through it

    @classmethod
    def of(cls, game: Game, time: int) -> "KeptDeal":
        match, sheet = game.match, game.match.sheet
        moves = ",".join(map(str, match.deal.moves))
        winner = None if game.one_deal else sheet.winner
        cards = _written(match.deal.dealt)
        return cls(
            time,
            game.opponent,
            game.luck,
            match.rules,
            match.dealer,
            cards,
            moves,
            sheet.lines,
            winner,
        )

    @property
    def id(self) -> str:
        """The same for the same cards, however and wherever they were played."""
        return fingerprint("/".join(self.cards))

    @property
    def points(self) -> int:
        """Won, or below 0 if lost."""
        return your_points(self.lines[-1])

    @property
    def mistakes(self) -> list[Verdict]:
        return [each for each in self.verdicts or () if each.mistake]

    @cached_property
    def match(self) -> Match:
        """This deal alone, at the score at which it was played."""
        first, dealer, upcard, stock = self.cards
        deal = Deal.from_cards(first, dealer, upcard, stock, self.rules)
        played = reduce(Deal.play, self.moves.split(","), deal)
        return lone_deal(played, self.dealer, self.lines[:-1], self.luck)

    @property
    def game(self) -> Game:
        return Game(self.match, self.opponent, one_deal=True, given_luck=self.luck)

    @cached_property
    def decisions(self) -> list["Decision"]:
        """The learner's, each with its view and move, in the order of `verdicts`."""
        from ginlib.play.coach.review import decisions  # the coach is slow to load in a browser

        return decisions(self.match, YOU)


def _written(dealt: Dealt) -> tuple[str, ...]:
    first, dealer, upcard, stock = dealt
    return tuple(map(str, (first, dealer, Cards(filter(None, [upcard])), stock)))


def write_deal(deal: KeptDeal) -> Values:
    played = {
        "opponent": deal.opponent,
        "luck": deal.luck,
        "rules": deal.rules.values(),
        "dealer": deal.dealer,
        "cards": deal.cards,
        "moves": deal.moves,
        "lines": write_lines(deal.lines),
        "game_winner": deal.game_winner,
    }
    return {"time": deal.time, "deal": played, "check": _check(played), "verdicts": deal.verdicts}


def _check(played: Values) -> str:
    """Finds damage without replaying the moves."""
    return fingerprint(json.dumps(played, sort_keys=True))


def read_deal(values: Values) -> KeptDeal:
    played = KEPT_DEAL.field(values, "deal", dict)
    if values["check"] != _check(played) or played["opponent"] not in BOTS:
        raise KEPT_DEAL.damaged("deal")
    deal = KeptDeal(
        KEPT_DEAL.field(values, "time", int),
        played["opponent"],
        played["luck"],
        Rules.from_values(played["rules"]),
        played["dealer"],
        tuple(played["cards"]),
        played["moves"],
        read_lines(played["lines"]),
        played["game_winner"],
    )
    if not 0 <= deal.time < _LAST_TIME:
        raise KEPT_DEAL.damaged("time")
    if values["verdicts"] is None:
        return deal
    return replace(deal, verdicts=tuple(_verdict(*each) for each in values["verdicts"]))


def _verdict(after: int, loss: float, mistake: bool, theme: str) -> Verdict:
    if theme not in THEMES or not 0 <= loss < 10_000:
        raise KEPT_DEAL.damaged("verdicts")
    return Verdict(int(after), loss, bool(mistake), theme)
