"""A game played with real cards: what the players said of each deal, and the score that follows."""

from dataclasses import dataclass
from functools import cached_property

from ginlib.rules import explain
from ginlib.rules.cards import Card
from ginlib.rules.rule_set import Rules
from ginlib.rules.scoring import Line, ScoreSheet, check_player
from ginlib.rules.showdown import (
    NO_WINNER,
    Outcome,
    Showdown,
    bonus,
    check_knock,
    outcome,
    score,
    showdown,
    winner,
)
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt
from ginlib.text.typed import plainly, tidy_name, whole_number

MOST_DEADWOOD = 98  # two each of the ten-point ranks and two nines, in suits that make no run
MOST_DEALS = 500
LONGEST_NAME = 24


@dataclass(frozen=True)
class Ending:
    """How one deal ended. With no knocker it was void."""

    knocker: int | None = None
    knocker_deadwood: int = 0
    defender_deadwood: int = 0  # after layoffs
    big_gin: bool = False
    first_upcard: Card | None = None
    hands: tuple[str, ...] = ()  # if they were typed: the knocker's, the defender's, any melds

    @classmethod
    def of_hands(
        cls, knocker: int, hands: tuple[str, ...], rules: Rules, first_upcard: Card | None
    ) -> "Ending":
        result = _showdown(hands, rules, first_upcard)
        big_gin = result.outcome is Outcome.BIG_GIN
        return cls(
            knocker, result.knocker_deadwood, result.defender_deadwood, big_gin, first_upcard, hands
        )

    def showdown(self, rules: Rules) -> Showdown | None:
        return _showdown(self.hands, rules, self.first_upcard) if self.hands else None

    def outcome(self, rules: Rules) -> Outcome:
        if self.knocker is None:
            return Outcome.VOID
        if self.big_gin:
            return Outcome.BIG_GIN
        return outcome(self.knocker_deadwood, self.defender_deadwood, rules)

    def line(self, rules: Rules) -> Line:
        """What goes on the sheet. An ending that these rules do not allow is refused."""
        if self.knocker is None:
            return Line(None, 0, Outcome.VOID)
        check_player(self.knocker)
        for left in (self.knocker_deadwood, self.defender_deadwood):
            if not 0 <= left <= MOST_DEADWOOD:
                raise AgainstTheRules(
                    say(
                        "Ten cards leave deadwood of {most} at most, and this is {left}. "
                        "Count again: an ace is 1 and a court card 10.",
                        most=MOST_DEADWOOD,
                        left=left,
                    )
                )
        if self.big_gin and rules.big_gin_bonus is None:
            raise AgainstTheRules(say("These rules have no big gin. Score it as gin."))
        if self.big_gin and self.knocker_deadwood:
            raise AgainstTheRules(
                say("Big gin leaves the knocker no deadwood. Type 0, or switch big gin off.")
            )
        check_knock(self.knocker_deadwood, rules.limit(self.first_upcard))
        difference = abs(self.defender_deadwood - self.knocker_deadwood)
        ending = self.outcome(rules)
        points = score(ending, difference, rules, self.first_upcard)
        return Line(winner(ending, self.knocker), points, ending)

    def reasons(self, rules: Rules) -> list[Phrase]:
        if self.knocker is None:
            return []
        return explain.score_lines(
            self.outcome(rules),
            self.knocker_deadwood,
            self.defender_deadwood,
            rules,
            self.first_upcard,
        )

    def working(self, rules: Rules) -> str:
        """The arithmetic alone, short enough for a line of the sheet.

        >>> Ending(0, 7, 5).working(Rules())
        '7 − 5 + 10'
        """
        if (ending := self.outcome(rules)) in NO_WINNER:
            return ""
        low, high = sorted((self.knocker_deadwood, self.defender_deadwood))
        extra = bonus(ending, rules)
        terms = {
            Outcome.KNOCK: f"{high} − {low}",
            Outcome.UNDERCUT: f"{high} − {low} + {extra}",
        }.get(ending, f"{extra} + {high}")
        times = rules.multiplier(self.first_upcard)
        return terms if times == 1 else f"({terms}) × {times}"


def _showdown(hands: tuple[str, ...], rules: Rules, first_upcard: Card | None) -> Showdown:
    knocker, defender, *melds = hands
    return showdown(knocker, defender, rules, melds=melds or None, first_upcard=first_upcard)


@dataclass(frozen=True)
class ScoredGame:
    rules: Rules
    names: tuple[str, ...] = ("", "")  # empty until the players give them
    first_dealer: int = 0
    endings: tuple[Ending, ...] = ()
    upcard: Card | None = None  # of the deal being played

    def __post_init__(self) -> None:
        check_player(self.first_dealer)
        if len(self.endings) > MOST_DEALS:
            raise AgainstTheRules(
                say("A sheet holds {most} deals at most. Start a new game.", most=MOST_DEALS)
            )
        for ending in self.endings:
            ending.line(self.rules)

    @cached_property
    def sheet(self) -> ScoreSheet:
        sheet = ScoreSheet(self.rules)
        for ending in self.endings:
            if sheet.over:
                break
            line = ending.line(self.rules)
            sheet = sheet.record(line.player, line.points, line.outcome)
        return sheet

    @property
    def surplus(self) -> tuple[Ending, ...]:
        """Deals that a correction has put after the end of the game. They are kept, uncounted."""
        return self.endings[len(self.sheet.lines) :]


def read_name(typed: str) -> str:
    if len(name := tidy_name(typed)) > LONGEST_NAME:
        raise Unreadable(say("Keep a name to {most} letters, so that it fits.", most=LONGEST_NAME))
    return name


def read_deadwood(typed: str, name: object) -> int:
    """A total, or the sum that gives it.

    >>> read_deadwood(" 10 + 4+1 ", "Ana"), read_deadwood("Gin", "Ana")
    (15, 0)
    """
    text = plainly(typed).rstrip(".!")
    if text in ("gin", plainly(str(say("Gin")))):
        return 0
    if not text:
        raise Unreadable(say("The deadwood for {name} is missing. For gin, type 0.", name=name))
    terms = [whole_number(term) for term in text.split("+")]
    if len(typed) > 100 or None in terms:
        raise Unreadable(
            say(
                'Cannot read "{typed}" as deadwood. Type a whole number, or a sum such as 10 + 4.',
                typed=excerpt(typed),
            )
        )
    return sum(filter(None, terms))
