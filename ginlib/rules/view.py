"""A deal as one player knows it. A bot is given nothing else, so it cannot cheat."""

from dataclasses import dataclass
from typing import NamedTuple

from ginlib.rules.cards import DECK, Card, Cards, by_rank
from ginlib.rules.hand import Arrangement
from ginlib.rules.moves import DEAD_STOCK, Move, Phase, Verb
from ginlib.rules.referee import legal_moves
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Layoff, Outcome, Showdown
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt

__all__ = [
    "DEAD_STOCK",
    "DEALER",
    "NON_DEALER",
    "Event",
    "Phase",
    "Result",
    "Standing",
    "View",
    "check_seat",
]

NON_DEALER, DEALER = 0, 1


class Event(NamedTuple):
    """A move before the showdown, as both players saw it.

    `card` is the card that was taken or discarded. For a pass or a draw it is the upcard that the
    player turned down, if there was a choice. A knock shows no card.
    """

    seat: int
    verb: Verb
    card: Card | None


@dataclass(frozen=True)
class Result:
    """How a deal ended. A void deal has a `reason`, and any other a `showdown`."""

    outcome: Outcome
    winner: int | None  # a seat; None after a void deal or a tie
    points: int
    showdown: Showdown | None = None
    reason: Phrase | None = None


class Standing(NamedTuple):
    """The points towards the target, in the first game that is still open."""

    own: int = 0
    opponent: int = 0


class View(NamedTuple):
    """What one seat may know: its own cards, and all that happened face up."""

    rules: Rules
    seat: int
    phase: Phase
    to_move: int | None
    hand: Cards  # in the order received; melds stay in it, cards laid off do not
    pile: Cards  # the discard pile, top card last
    stock_size: int
    first_upcard: Card | None
    history: tuple[Event, ...] = ()
    taken: Card | None = None  # what the player to move took from the pile in this turn
    knocker: int | None = None  # a seat
    face_down: Card | None = None  # the discard of this seat's own knock
    melds: tuple[Cards, ...] = ()  # what this seat has laid out
    shown: Arrangement | None = None  # the knocker's hand, once the knock is final
    laid_off: tuple[Layoff, ...] = ()
    result: Result | None = None
    standing: Standing = Standing()

    @property
    def upcard(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def limit(self) -> int:
        """The most deadwood that a player may knock with, in this deal."""
        return self.rules.limit(self.first_upcard)

    @property
    def unmelded(self) -> Cards:
        """The cards of the hand that have not been laid out."""
        return self.hand.without(card for meld in self.melds for card in meld)

    @property
    def table(self) -> tuple[Cards, ...]:
        """The knocker's melds as they lie now, with the cards laid off on them."""
        melds = self.shown.melds if self.shown else ()
        for layoff in self.laid_off:
            grown = by_rank([*layoff.meld, layoff.card])
            melds = tuple(grown if meld == layoff.meld else meld for meld in melds)
        return melds

    @property
    def opponent_holds(self) -> Cards:
        """The cards that the opponent took from the pile and has not discarded since."""
        held: list[Card] = []
        for seat, verb, card in self.history:
            if seat != self.seat and card:
                if verb is Verb.TAKE:
                    held.append(card)
                elif verb is Verb.DISCARD and card in held:
                    held.remove(card)
        return Cards(held)

    @property
    def unseen(self) -> Cards:
        """The cards that could be in the stock, or hidden in the other hand."""
        seen = {*self.hand, *self.pile, *self.opponent_holds, self.face_down}
        seen.update(self.shown.cards if self.shown else ())
        seen.update(layoff.card for layoff in self.laid_off)
        if self.result and self.result.showdown:
            seen.update(self.result.showdown.defender.cards)
        return Cards(card for card in DECK if card not in seen)

    def legal_moves(self) -> list[Move]:
        """This seat's moves; none when it is not to move."""
        return legal_moves(self)


def check_seat(seat: object) -> None:
    if not isinstance(seat, int) or seat not in (NON_DEALER, DEALER):
        raise Unreadable(
            say(
                "There is no seat {typed}. The non-dealer is 0 and the dealer is 1.",
                typed=excerpt(repr(seat)),
            )
        )
