"""How taps and drags on a hand and the piles become a move. It knows a `View`, and no game."""

from abc import ABC, abstractmethod

from ginlib.course.table.game import Order
from ginlib.present.table import hand as hands
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import best_discards
from ginlib.rules.moves import DISCARD, KNOCK, TAKE, Move, Verb, parse_move
from ginlib.rules.referee import why_illegal
from ginlib.rules.view import Phase, View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import aloud
from ginlib.text.errors import AgainstTheRules
from ginlib.text.markup import Node, el


class Handling(ABC):
    """No control is ever disabled: the referee says which rule a tap would break."""

    def tidy(self) -> None:
        """Forget what belonged to the position before."""
        self.selected = Cards()
        self.arranging = False
        self.warned = False  # that the hand could be laid out better
        self.advised: Verb | None = None  # by a hint
        self.placed: Card | None = None  # just moved within the hand

    @abstractmethod
    def own_view(self) -> View: ...

    @abstractmethod
    def play(self, move: Move) -> None: ...

    @property
    @abstractmethod
    def order(self) -> Order: ...

    @abstractmethod
    def reorder(self, order: Order) -> None: ...

    def check(self, move: Move) -> None:
        if reason := why_illegal(self.own_view(), move):
            raise AgainstTheRules(reason)

    def on_move(self, text: str) -> None:
        self.play(parse_move(text))

    def on_pile(self) -> None:
        self.play(DISCARD[self.selected[0]] if self._discarding() else TAKE)

    def _discarding(self) -> bool:
        return bool(self.selected) and not self.arranging and self.own_view().phase is Phase.DISCARD

    def on_tap(self, code: str) -> None:
        card, view = Card(code), self.own_view()
        if card not in view.hand:  # a queued tap may be on a card that has gone since
            return
        self.placed = None
        if self.arranging:
            self._arrange(card)
        elif hands.lays_out(view):
            if card not in view.unmelded:
                raise AgainstTheRules(
                    say("{card} is already in a meld. Undo takes the meld back.", card=card)
                )
            self.selected, self.warned = self.selected.toggled(card), False
        else:
            if why_illegal(view, KNOCK[card]):
                self.check(DISCARD[card])
            self.selected = Cards([card])

    def on_drop(self, place: str, dragged: str) -> None:
        """The stock and the upcard are dragged as their moves, and a card as its code."""
        if dragged in (Verb.DRAW, Verb.TAKE):
            if place == "hand":
                self.play(parse_move(dragged))
        elif place != "hand":
            self.play((KNOCK if place == "knock" else DISCARD)[Card(dragged)])

    def on_place(self, code: str, to: str) -> None:
        """Put a card of the hand where another is."""
        card, other = Card(code), Card(to)
        row = hands.flat(hands.as_held(self.own_view(), self.order))
        if card in row and other in row:
            self.reorder(hands.moved(row, card, other))
            self.placed = card

    def on_discard(self) -> None:
        if not self.selected:
            raise AgainstTheRules(say("First tap the card that you want to discard."))
        self.play(DISCARD[self.selected[0]])

    def on_knock(self) -> None:
        view = self.own_view()
        if self.selected:
            self.play(KNOCK[self.selected[0]])
            return
        if len(view.hand) > HAND_SIZE:  # if no discard would do, say that instead
            taken = None if view.rules.return_upcard else view.taken
            self.check(KNOCK[best_discards(view.hand, taken=taken)[0]])
        raise AgainstTheRules(say("A knock includes a discard. First tap the card to discard."))

    def on_arrange(self, arranging: bool) -> None:
        self.selected, self.arranging, self.placed = Cards(), arranging, None

    def on_sort(self, order: str) -> None:
        self.reorder(order)
        self.selected, self.placed = Cards(), None

    def _arrange(self, card: Card) -> None:
        if self.selected and card not in self.selected:
            self.on_place(self.selected[0].code, card.code)
        self.selected = Cards() if self.selected else Cards([card])

    def about_arranging(self) -> Phrase:
        if self.selected:
            return say("Now tap the place where {card} should go.", card=self.selected)
        return say(
            "Choose an order, or make your own: drag a card, or tap it and then its new place."
        )

    def where_placed(self, view: View) -> Node | None:
        """For those who cannot see the card move."""
        row = hands.flat(hands.as_held(view, self.order))
        if self.placed not in row:
            return None
        place = row.index(self.placed) + 1
        told = say(
            "{card} is now card {place} of {all}.", card=self.placed, place=place, all=len(row)
        )
        return el("span", aloud(told), class_="gin-unseen")
