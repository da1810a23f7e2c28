"""A rule set is a value: every point on which players differ is a field of `Rules`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from ginlib.rules.cards import ACE, Card
from ginlib.rules.fields import VERSION_1, check_value
from ginlib.rules.notation import parse_card
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a game is played and scored. The defaults are Pagat's. `fields.py` describes each."""

    knock_limit: int = 10  # 0 allows gin only
    upcard_sets_limit: bool = False  # the first upcard's value, where that is lower
    ace_means_gin: bool = False  # where the upcard sets the limit, an ace sets 0, not 1
    spade_doubles: bool = False  # a spade as first upcard doubles the deal, bonuses included
    gin_bonus: int = 20
    undercut_bonus: int = 10
    tie_undercuts: bool = True  # False: equal deadwood scores nothing
    big_gin_bonus: int | None = None  # None: no big gin
    layoffs_after_gin: bool = False
    return_upcard: bool = False  # the card just taken may be discarded again
    fiftieth_card: bool = False  # the last discard may still be taken, only to knock
    eleven_card_deal: bool = False  # no upcard: the non-dealer gets 11 and discards
    target: int = 100
    game_bonus: int = 100
    box_bonus: int = 20  # for each deal won, to both players
    extra_boxes: bool = False  # one more for an undercut, two more for gin
    shutout_bonus: int = 100  # on top of the game bonus, if the loser scored nothing
    shutout_doubles: bool = False  # a shutout doubles the deals' points, before boxes
    hollywood: bool = False  # three games are scored at once
    first_dealer: Literal["lower card", "higher card", "agreed"] = "lower card"
    next_dealer: Literal["winner", "loser", "alternate"] = "winner"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            check_value(name, value)
        if self.eleven_card_deal and self.needs_upcard:
            raise AgainstTheRules(
                say(
                    "The eleven-card deal turns no upcard, so no upcard can set the limit or "
                    "double the score. Choose one or the other."
                )
            )

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> "Rules":
        """Rules from a file or a link. A field that is left out has its default."""
        if not isinstance(values, Mapping):
            raise Unreadable(
                say(
                    "Give the rules by name and value, not as {typed}.", typed=excerpt(repr(values))
                )
            )
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                raise Unreadable(
                    say(
                        'There is no rule called "{name}". The rules are: {known}.',
                        name=excerpt(name),
                        known=Series(tuple(known)),
                    )
                )
        return cls(**values)

    def values(self) -> dict[str, Any]:
        """The fields, to be stored. `None` is left out, since TOML cannot write it.

        So is a field that came after version 1, while it has its default: ids and seeds are made
        from these values, and must stay the same.
        """
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None and (name in VERSION_1 or value != getattr(Rules, name))
        }

    @property
    def needs_upcard(self) -> bool:
        return self.upcard_sets_limit or self.spade_doubles

    def limit(self, first_upcard: Card | str | None = None) -> int:
        """The most deadwood that a player may knock with."""
        if not self.upcard_sets_limit:
            return self.knock_limit
        upcard = _required(first_upcard)
        if upcard.rank == ACE and self.ace_means_gin:
            return 0
        return min(upcard.value, self.knock_limit)

    def multiplier(self, first_upcard: Card | str | None = None) -> int:
        return 2 if self.spade_doubles and _required(first_upcard).suit == "S" else 1


def _required(first_upcard: Card | str | None) -> Card:
    if first_upcard is None:
        raise AgainstTheRules(
            say(
                "Under these rules the first upcard sets the knock limit or doubles the score. "
                "Say which card it was."
            )
        )
    return parse_card(first_upcard)
