"""The 52 cards as one player knows them: a rank to a row, and a suit to a column."""

from collections.abc import Callable, Collection, Mapping

from ginlib.present.core import controls as ui
from ginlib.rules.cards import DECK, SUITS, Card
from ginlib.rules.moves import Verb
from ginlib.rules.view import View
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say, say_as
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import spoken
from ginlib.text.quantities import percent

ABOUT_CHANCES = say("Each percentage is the coach's chance that the card is in the other hand.")
_YOURS = say_as("one card", "yours")
_PILE = say_as("one card", "in the pile")
_DONE_WITH = {
    Verb.TAKE: say_as("one card", "taken"),
    Verb.PASS: say_as("one card", "passed"),
    Verb.DRAW: say_as("one card", "passed"),
    Verb.DISCARD: say_as("one card", "discarded"),
}
_HELD, _MARKED = say("in the other hand"), say("your guess")


def to_mark(view: View, marked: Collection[Card], action: Callable[[Card], str]) -> Node:
    """Each unseen card is a switch."""

    def switch(card: Card) -> Node:
        button = ui.card_button(card, action(card), pressed=card in marked)
        return button._replace(children=button.children[:2])  # its corner only

    return ui.hand(say("Unseen cards"), _grid(view, switch))


def revealed(
    view: View, chances: Mapping[Card, float], held: Collection[Card], marked: Collection[Card] = ()
) -> Child:
    """Each unseen card with its chance, and whether it really is among those `held`."""

    def shown(card: Card) -> Node:
        chance = _chance(chances[card])
        facts = [_HELD] * (card in held) + [_MARKED] * (card in marked)
        return el(
            "span",
            drawing.face(card.code)[:2],
            _sign("marked") if card in marked else None,
            el("small", chance),
            _sign("held") if card in held else None,
            class_=f"gin-grid-chance gin-{card.suit}" + " gin-grid-real" * (card in held),
            style=f"--gin-chance:{chances[card]:.0%}",
            role="img",
            aria_label=drawing.aloud(Series((spoken(card.code), chance, *facts))),
        )

    guess = el("span", _sign("marked"), _MARKED) if marked else None
    legend = el(
        "p", el("span", _sign("held"), _HELD), guess, class_="gin-grid-key", aria_hidden=True
    )
    return [legend, _grid(view, shown)]


def _chance(chance: float) -> str:
    """The coach is never certain of an unseen card, so rounding must not say that it is."""
    near = min(max(chance, 0.01), 0.99)
    return "<" * (chance < near) + ">" * (chance > near) + percent(near)


def _sign(name: str) -> Node:
    return el("i", class_=f"gin-grid-{name}")


def _grid(view: View, unseen: Callable[[Card], Node]) -> Node:
    seen, theirs = _seen(view), view.opponent_holds

    def cell(card: Card) -> Node:
        if card not in seen:
            return el("td", unseen(card))
        style = "gin-grid-seen" + " gin-grid-taken" * (card in theirs)
        return el("td", drawing.inline_card(card), " ", el("small", seen[card]), class_=style)

    rows = [DECK[start : start + len(SUITS)] for start in range(0, len(DECK), len(SUITS))]
    body = el("tbody", [el("tr", map(cell, row)) for row in rows])
    return el("table", body, class_="gin-grid", aria_label=say("The deck"))


def _seen(view: View) -> dict[Card, Phrase]:
    """Of a card that is not yours, the last thing that the opponent did with it."""
    seen = dict.fromkeys(view.pile, _PILE)
    for seat, verb, card in view.history:
        if card and seat != view.seat:
            seen[card] = _DONE_WITH[verb]
    return seen | dict.fromkeys(view.hand, _YOURS)
