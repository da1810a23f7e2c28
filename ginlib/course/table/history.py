"""What a player who sits down in mid-deal has missed: the opponent's moves, and the score."""

from collections.abc import Iterator

from ginlib.rules.cards import Cards
from ginlib.rules.moves import Verb
from ginlib.rules.view import Standing, View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import inline_card
from ginlib.text.markup import Child, Node, el


def history(view: View) -> Node:
    """With the upcard, these are all the cards that were seen. It takes the colour around it."""
    rows = [el("div", el("dt", label), el("dd", told)) for label, told in _rows(view)]
    return el("dl", rows, class_="gin-history")


def _rows(view: View) -> Iterator[tuple[Phrase, Child]]:
    if view.standing != Standing():
        own, theirs = view.standing
        points = {"own": own, "theirs": theirs, "target": view.rules.target}
        yield say("Score"), el("b", say("You {own}, they {theirs}. Game to {target}.", **points))
    for label, cards in (
        (say("They took"), _theirs(view, Verb.TAKE)),
        (say("They passed"), _theirs(view, Verb.PASS, Verb.DRAW)),
        (say("They discarded"), _theirs(view, Verb.DISCARD)),
    ):
        yield label, [*map(inline_card, cards)] or say("no card")


def _theirs(view: View, *verbs: Verb) -> Cards:
    """The oldest first. The card of a draw is the upcard that was turned down."""
    found = (card for seat, verb, card in view.history if seat != view.seat and verb in verbs)
    return Cards(dict.fromkeys(filter(None, found)))
