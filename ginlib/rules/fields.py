"""Each field of `Rules`, described once: its values, its words, and its place on the card.

To add a rule, give `Rules` a field whose default plays as before, and describe it here with a
`code`. Checks, links, files and the house rules card follow. It counts as assumed in every preset
until `presets.py` names a source.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto

from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.errors import AgainstTheRules, excerpt

# Every link and file holds these, and a link gives their values in this order. Never change it.
VERSION_1 = (
    "knock_limit",
    "upcard_sets_limit",
    "ace_means_gin",
    "spade_doubles",
    "gin_bonus",
    "undercut_bonus",
    "big_gin_bonus",
    "layoffs_after_gin",
    "return_upcard",
    "fiftieth_card",
    "eleven_card_deal",
    "target",
    "game_bonus",
    "box_bonus",
    "extra_boxes",
    "shutout_bonus",
    "shutout_doubles",
    "hollywood",
    "first_dealer",
    "next_dealer",
)


class Asked(Enum):
    """Where the house rules page puts the question: in view, or in one of its drawers."""

    FIRST = auto()
    END_BONUSES = auto()
    VARIANTS = auto()
    FINER_POINTS = auto()


class Section(Enum):
    """Where the card gives the answer."""

    DEALING = auto()
    PLAYING = auto()
    DEAL_SCORE = auto()
    GAME_SCORE = auto()


def _points(amount: int) -> Phrase:
    return say_n("{n} point", "{n} points", amount)


@dataclass(frozen=True)
class Field:
    label: Phrase
    question: Phrase
    answers: Mapping[object, Phrase] = field(default_factory=dict)  # values with words of their own
    _: KW_ONLY
    numbers: range = range(0)  # the values that it may have besides
    number: Callable[[int], Phrase] = _points  # their words
    asked: Asked
    section: Section | None  # None: it is told as part of another field
    code: str = ""  # its name in a link, unless it is of version 1
    value_codes: Mapping[str, str] = field(default_factory=dict)  # in a link, for text values

    def answer(self, value: object) -> Phrase:
        if type(value) is int and value not in self.answers:
            return self.number(value)
        return self.answers[value]

    def allows(self, value: object) -> bool:
        if type(value) is int:
            return value in self.numbers
        return any(isinstance(value, type(each)) and value == each for each in self.named)

    @property
    def named(self) -> list[object]:
        """The values that are no numbers."""
        return [value for value in self.answers if type(value) is not int]


_YES_OR_NO: Mapping[object, Phrase] = {False: say("No"), True: say("Yes")}
_NO_BONUS: Mapping[object, Phrase] = {0: say("No bonus")}
_BONUS = range(1001)

FIELDS: Mapping[str, Field] = {
    "knock_limit": Field(
        say("Knock limit"),
        say("What is the most deadwood that you may knock with?"),
        {0: say("Gin only")},
        number=lambda limit: say("{limit} or less", limit=limit),
        numbers=range(11),
        asked=Asked.FIRST,
        section=Section.PLAYING,
    ),
    "upcard_sets_limit": Field(
        say("First upcard sets the limit"),
        say("Does the value of the first upcard set the knock limit?"),
        _YES_OR_NO,
        asked=Asked.VARIANTS,
        section=None,
    ),
    "ace_means_gin": Field(
        say("Ace as first upcard"),
        say("If the upcard sets the limit, what does an ace mean?"),
        {False: say("A limit of 1"), True: say("Gin only")},
        asked=Asked.VARIANTS,
        section=Section.PLAYING,
    ),
    "gin_bonus": Field(
        say("Gin bonus"),
        say("What is the bonus for gin?"),
        _NO_BONUS,
        numbers=_BONUS,
        asked=Asked.FIRST,
        section=Section.DEAL_SCORE,
    ),
    "undercut_bonus": Field(
        say("Undercut bonus"),
        say("What is the bonus for an undercut?"),
        _NO_BONUS,
        numbers=_BONUS,
        asked=Asked.FIRST,
        section=Section.DEAL_SCORE,
    ),
    "tie_undercuts": Field(
        say("Equal deadwood"),
        say("What happens if the defender's deadwood equals the knocker's?"),
        {True: say("An undercut"), False: say("Nobody scores")},
        code="tie",
        asked=Asked.FINER_POINTS,
        section=Section.DEAL_SCORE,
    ),
    "big_gin_bonus": Field(
        say("Big gin"),
        say("What is the bonus for big gin, with all 11 cards in melds?"),
        {None: say("Not played"), **_NO_BONUS},
        numbers=_BONUS,
        asked=Asked.VARIANTS,
        section=Section.DEAL_SCORE,
    ),
    "spade_doubles": Field(
        say("Spade doubles the score"),
        say("Does a spade as first upcard double the score of the deal?"),
        _YES_OR_NO,
        asked=Asked.VARIANTS,
        section=Section.DEAL_SCORE,
    ),
    "target": Field(
        say("Target"),
        say("How many points end the game?"),
        numbers=range(1, 10_001),
        asked=Asked.FIRST,
        section=Section.GAME_SCORE,
    ),
    "return_upcard": Field(
        say("Discarding the card just taken"),
        say("May you take the upcard and discard it again in the same turn?"),
        {False: say("Not allowed"), True: say("Allowed")},
        asked=Asked.FINER_POINTS,
        section=Section.PLAYING,
    ),
    "layoffs_after_gin": Field(
        say("Layoffs after gin"),
        say("May the defender lay off after gin?"),
        _YES_OR_NO,
        asked=Asked.FINER_POINTS,
        section=Section.PLAYING,
    ),
    "fiftieth_card": Field(
        say("End of the stock"),
        say("What happens after the discard that leaves two cards in the stock?"),
        {False: say("The deal is void"), True: say("The last discard may be taken, to knock")},
        asked=Asked.FIRST,
        section=Section.PLAYING,
    ),
    "game_bonus": Field(
        say("Game bonus"),
        say("What is the bonus for winning the game?"),
        _NO_BONUS,
        numbers=_BONUS,
        asked=Asked.END_BONUSES,
        section=Section.GAME_SCORE,
    ),
    "box_bonus": Field(
        say("Box bonus"),
        say("When the game ends, what is the bonus for each deal that you won?"),
        _NO_BONUS,
        numbers=_BONUS,
        asked=Asked.END_BONUSES,
        section=Section.GAME_SCORE,
    ),
    "extra_boxes": Field(
        say("Extra boxes"),
        say("Do an undercut and gin earn extra boxes?"),
        {False: say("No"), True: say("1 for an undercut, 2 for gin")},
        asked=Asked.END_BONUSES,
        section=Section.GAME_SCORE,
    ),
    "shutout_bonus": Field(
        say("Shutout bonus"),
        say("If the loser scored nothing, what is added on top of the game bonus?"),
        _NO_BONUS,
        numbers=_BONUS,
        asked=Asked.END_BONUSES,
        section=Section.GAME_SCORE,
    ),
    "shutout_doubles": Field(
        say("Shutout doubles the points"),
        say("If the loser scored nothing, are the winner's points from the deals doubled?"),
        _YES_OR_NO,
        asked=Asked.END_BONUSES,
        section=Section.GAME_SCORE,
    ),
    "hollywood": Field(
        say("Hollywood scoring"),
        say("Do you score three games at once?"),
        _YES_OR_NO,
        asked=Asked.VARIANTS,
        section=Section.GAME_SCORE,
    ),
    "first_dealer": Field(
        say("First dealer"),
        say("Who deals first?"),
        {
            "lower card": say("Whoever picks the lower card"),
            "higher card": say("Whoever picks the higher card"),
            "agreed": say("As the players agree"),
        },
        value_codes={"lower card": "lo", "higher card": "hi", "agreed": "ag"},
        asked=Asked.FINER_POINTS,
        section=Section.DEALING,
    ),
    "next_dealer": Field(
        say("Next dealer"),
        say("Who deals after a deal has been won?"),
        {
            "winner": say("The winner"),
            "loser": say("The loser"),
            "alternate": say("The players take turns"),
        },
        value_codes={"winner": "w", "loser": "l", "alternate": "a"},
        asked=Asked.FINER_POINTS,
        section=Section.DEALING,
    ),
    "eleven_card_deal": Field(
        say("The deal"),
        say("How are the cards dealt?"),
        {False: say("10 each, and an upcard"), True: say("11 to the non-dealer, and no upcard")},
        asked=Asked.FINER_POINTS,
        section=Section.DEALING,
    ),
}


def check_value(name: str, value: object) -> None:
    described = FIELDS[name]
    if described.allows(value):
        return
    typed = excerpt(repr(value))
    if described.numbers:
        reason = say(
            "{name} must be a whole number from {low} to {high}, not {typed}.",
            name=name,
            low=described.numbers[0],
            high=described.numbers[-1],
            typed=typed,
        )
    elif described.value_codes:
        reason = say(
            "{name} cannot be {typed}. Choose one of: {choices}.",
            name=name,
            typed=typed,
            choices=Series(tuple(described.value_codes)),
        )
    else:
        reason = say("{name} must be true or false, not {typed}.", name=name, typed=typed)
    raise AgainstTheRules(reason)
