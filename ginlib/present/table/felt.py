"""The parts of the table. Cards in play are drawn from a `View`, which holds no hidden card."""

from collections.abc import Sequence
from typing import NamedTuple

from ginlib.course.table.game import Game, Order
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.showdown import steps
from ginlib.present.table import hand as hands
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import Arrangement, deadwood, meld_name
from ginlib.rules.moves import Verb
from ginlib.rules.view import DEALER, Phase, View
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import spoken


class Screen(NamedTuple):
    """What fills the table. Its `kind` chooses the layout: play, hint, cards or panel."""

    kind: str
    stage: Child
    lines: Sequence[object]  # of the status
    actions: Sequence[Node]
    hand: Child = None
    tone: str = "plain"


def felt(screen: Screen, top: Child, status: Node, *, dealing: bool = False) -> Node:
    """Every screen has the same parts in the same places, so focus and the status outlive it."""
    actions = [
        action.having(data_key=f"action-{len(screen.actions) - place}")
        for place, action in enumerate(screen.actions)
    ]
    scrolls = {"tabindex": 0, "role": "group", "aria_label": say("On the table")}
    return el(
        "div",
        el("div", top, class_="gin-felt-top", data_key="top"),
        el(
            "div",
            screen.stage,
            class_="gin-felt-stage",
            data_key=f"stage-{screen.kind}",
            **({} if screen.hand else scrolls),
        ),
        status.having(tabindex=0 if status.children else -1),
        el("div", screen.hand, class_="gin-felt-own", data_key="own") if screen.hand else None,
        el("div", actions, class_="gin-felt-actions", data_key="actions"),
        class_=f"gin-felt gin-felt-{screen.kind}" + " gin-felt-dealing" * dealing,
        data_key="felt",
        role="group",
        aria_label=say("Card table"),
    )


def timer(action: str, milliseconds: int) -> Node:
    return el("span", hidden=True, data_do=action, data_after=milliseconds)


def name_plate(name: str, *tags: object, to_move: bool = False) -> Node:
    return el(
        "div",
        el("b", name),
        [el("span", drawing.rich(tag)) for tag in tags if tag],
        class_="gin-felt-plate" + " gin-felt-to-move" * to_move,
    )


def dealer_tag(seat: int) -> Phrase | None:
    return say("Dealer") if seat == DEALER else None


def backs(count: int) -> Node:
    label = say_n("{n} card, face down", "{n} cards, face down", count)
    cards = [el("span", class_="gin-card gin-back")] * count
    return el("div", cards, class_="gin-felt-backs", role="img", aria_label=label)


def own_hand(view: View, name: str, order: Order, selected: Cards) -> list[Node]:
    mine, laying_out = view.to_move == view.seat, hands.lays_out(view)
    new = view.hand[-1] if mine and view.phase is Phase.DISCARD and view.history else None

    def draw(card: Card) -> Node:
        button = ui.card_button(card, do("tap", card), pressed=card in selected)
        return button.having(data_new=True) if card is new else button

    groups = hands.as_held(view, order)
    left, least = hands.loose(groups), deadwood(view.hand)
    count = say("Deadwood {left}", left=left)
    if laying_out:
        count = say("Not laid out: {left}", left=left)
    elif least < left:
        count = say("Deadwood {left}, at best {least}", left=left, least=least)
    return [
        name_plate(name, dealer_tag(view.seat), count, to_move=mine),
        ui.hand(say("Your hand"), hands.rows(groups, draw), pick_one=not laying_out),
    ]


def opposite(view: View, name: str) -> list[Node]:
    """The other player, and what lies between the two."""
    theirs = view.to_move == 1 - view.seat
    plate = name_plate(name, dealer_tag(1 - view.seat), to_move=theirs)
    if view.shown:
        return [plate, _knockers_melds(view, view.shown)]
    hand = backs(HAND_SIZE + (theirs and view.phase is Phase.DISCARD))
    return [el("div", plate, hand, class_="gin-felt-opponent"), piles(view)]


def _knockers_melds(view: View, shown: Arrangement) -> Node:
    laid_off = [layoff.card for layoff in view.laid_off]
    melds = [
        el(
            "button",
            [drawing.card(card, marked=card in laid_off) for card in meld],
            el("span", meld_name(meld), class_="gin-felt-bracket"),
            type="button",
            class_="gin-felt-meld",
            data_do=do("lay_off", meld),
            data_key=f"meld-{place}",
        )
        for place, meld in enumerate(view.table)
    ]
    label = el("span", say("Deadwood {left}", left=shown.deadwood), class_="gin-felt-bracket")
    unmatched = el("div", map(drawing.card, shown.unmatched), label, class_="gin-felt-meld")
    return el("div", melds, unmatched if shown.unmatched else None, class_="gin-felt-shown")


def piles(view: View) -> Node:
    stock = el(
        "button",
        type="button",
        class_="gin-card gin-back gin-felt-stock",
        data_do=do("move", "draw"),
        data_key="stock",
        aria_label=say_n("Stock, {n} card", "Stock, {n} cards", view.stock_size),
    )
    limit = say("Knock limit {n}", n=view.limit) if view.limit else say("Gin only")
    doubled = view.rules.multiplier(view.first_upcard) > 1
    return el(
        "div",
        el("div", limit, class_="gin-felt-fact"),
        _pile(stock, say("Stock {n}", n=view.stock_size)),
        _pile(_upcard(view), say("Discards")),
        el("div", say("Points doubled") if doubled else None, class_="gin-felt-fact"),
        class_="gin-felt-piles",
    )


def _pile(card: Node, label: Phrase) -> Node:
    return el("div", card, el("span", label, aria_hidden=True), class_="gin-felt-pile")


def _upcard(view: View) -> Node:
    last = view.history[-1] if view.history else None
    if last and last.verb is Verb.KNOCK:
        style, label = "gin-back", say("Discard pile, with the knocker's discard face down")
    elif view.upcard is None:
        style, label = "gin-felt-gap", say("Discard pile, empty")
    else:
        card = ui.card_button(view.upcard, do("pile"), pressed=None)
        style = card.attributes["class"]
        if last and last.verb is Verb.DISCARD:
            style += " gin-felt-rises" if last.seat == view.seat else " gin-felt-falls"
        label = say("Upcard, {card}", card=spoken(view.upcard.code))
        return card.having(class_=style, data_key="pile", aria_label=label)
    return el(
        "button",
        type="button",
        class_=f"gin-card {style}",
        data_do=do("pile"),
        data_key="pile",
        aria_label=label,
    )


def showdown_cards(game: Game, step: int) -> Node | None:
    deal = game.match.deal
    if not deal.result or not deal.result.showdown or deal.knocker is None:
        return None
    knocker = game.match.player_at(deal.knocker)
    return steps.cards_at(
        deal.result.showdown,
        step,
        say("Knocker: {name}", name=game.name(knocker)),
        say("Defender: {name}", name=game.name(1 - knocker)),
    )
