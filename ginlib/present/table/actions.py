"""The row of buttons under a hand, in each part of a turn."""

from ginlib.course.table.game import SORTS, Order
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules.cards import Cards
from ginlib.rules.hand import deadwood
from ginlib.rules.moves import BIG_GIN, KNOCK, Verb
from ginlib.rules.referee import why_illegal
from ginlib.rules.view import Phase, View
from ginlib.text.catalogue import say
from ginlib.text.markup import Node


def sorting(order: Order) -> list[Node]:
    sorts = [
        ui.button(label, do("sort", key), aria_pressed=key == order) for key, label in SORTS.items()
    ]
    return [*sorts, ui.button(say("Done"), do("arrange", False), main=True)]


def moves(view: View, selected: Cards, advised: Verb | None) -> list[Node]:
    """The two ways to begin a turn, or to end it. The one that is advised stands out."""
    mine = view.to_move == view.seat
    if mine and view.phase is Phase.DISCARD:
        gin = bool(selected) and deadwood(view.hand.without(selected)) == 0
        ends = gin or advised in (Verb.KNOCK, Verb.BIG_GIN)
        discard = ui.button(say("Discard"), do("discard"), main=not ends)
        return [_knock(view, selected, gin=gin, main=ends), discard]
    offered = view.phase in (Phase.OFFER, Phase.LAST_OFFER)
    label, move = (say("Pass"), "pass") if offered else (say("Draw"), "draw")
    takes = advised is Verb.TAKE
    return [
        ui.button(say("Take"), do("move", "take"), main=takes),
        ui.button(label, do("move", move), main=mine and not takes),
    ]


def _knock(view: View, selected: Cards, *, gin: bool, main: bool) -> Node:
    if not selected and not why_illegal(view, BIG_GIN):
        button = ui.button(say("Big gin"), do("move", BIG_GIN), main=main)
    else:
        button = ui.button(say("Gin") if gin else say("Knock"), do("knock"), main=main)
    allowed = any(not why_illegal(view, KNOCK[card]) for card in selected or view.hand)
    return button.having(data_ready=allowed and not main, data_drop=do("drop", "knock"))


def laying_out(view: View, selected: Cards) -> list[Node]:
    undo = say("Undo knock") if view.shown is None and not view.melds else say("Undo")
    if view.shown and len(selected) == 1:
        lay = ui.button(say("Lay off"), do("lay_off"))
    else:
        lay = ui.button(say("Meld"), do("meld"))
    return [
        ui.button(undo, do("undo")),
        lay,
        ui.button(say("Done"), do("done")),
        ui.button(say("Do it for me"), do("lay_out"), main=True),
    ]
