"""The parts of the table, drawn from a `View`, which holds no hidden card. They know no game.

They send the actions of `play.Playing`. What travels is named by its card, or else by its place.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginlib.course.table.game import Order
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import hand as hands
from ginlib.present.table import icons
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import Arrangement, deadwood, meld_name
from ginlib.rules.moves import DISCARD, DRAW, KNOCK, TAKE, Move, Verb
from ginlib.rules.referee import why_illegal
from ginlib.rules.view import DEALER, Phase, View
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import spoken

BETWEEN_CARDS = 26  # milliseconds, as they are dealt or spread
KNOCK_BUTTON = "action-2"  # the buttons are numbered from the right


class Screen(NamedTuple):
    """What fills the table. Its `kind` chooses the layout: play, hint, cards or panel.

    A hint is laid out as play, and its words may cover the top bar and the opponent.
    """

    kind: str
    stage: Child
    lines: Sequence[object]  # of the status
    actions: Sequence[Node]
    hand: Child = None
    tone: str = "plain"


def felt(screen: Screen, top: Child, status: Node) -> Node:
    """Every screen has the same parts in the same places, so focus and the status outlive it."""
    actions = [
        action.having(data_key=f"action-{len(screen.actions) - place}")
        for place, action in enumerate(screen.actions)
    ]
    scrolls = {"tabindex": 0, "role": "group", "aria_label": say("On the table")}
    return el(
        "div",
        el("div", top, _full_screen(), class_="gin-felt-top", data_key="top"),
        status.having(tabindex=0 if status.children else -1),
        el(
            "div",
            screen.stage,
            class_="gin-felt-stage",
            data_key="stage" if screen.hand else f"stage-{screen.kind}",
            **({} if screen.hand else scrolls),
        ),
        el("div", screen.hand, class_="gin-felt-own", data_key="own") if screen.hand else None,
        el("div", actions, class_="gin-felt-actions", data_key="actions"),
        class_=f"gin-felt gin-felt-{screen.kind}",
        data_key="felt",
        role="group",
        aria_label=say("Card table"),
    )


def _full_screen() -> Node:
    """Only the browser knows which of the two it is, so the stylesheet shows one."""
    sides = ((icons.ENLARGE, say("Full screen")), (icons.SHRINK, say("Leave full screen")))
    return el(
        "button",
        [el("span", icon, title=label, role="img", aria_label=label) for icon, label in sides],
        type="button",
        class_="gin-button gin-aside gin-felt-size",
        data_full_screen=say("Card table"),
        data_key="size",
    )


def timer(action: str, milliseconds: int) -> Node:
    return el("span", hidden=True, data_do=action, data_after=milliseconds)


def cued(node: Node, key: str) -> Node:
    """With a ring round the control that has this key, such as "stock" or "pile"."""
    if node.attributes.get("data-key") == key:
        return node.having(data_cue=True)
    children = (cued(each, key) if isinstance(each, Node) else each for each in node.children)
    return node._replace(children=tuple(children))


def name_plate(name: str, *tags: object, to_move: bool = False, level: str = "") -> Node:
    return el(
        "div",
        icons.portrait(level),
        el("b", name),
        [el("span", drawing.rich(tag)) for tag in tags if tag],
        class_="gin-felt-plate" + " gin-felt-to-move" * to_move,
    )


def dealer_tag(seat: int) -> Phrase | None:
    return say("Dealer") if seat == DEALER else None


def _back() -> Node:
    return el("span", class_="gin-card gin-back")


def _fan(cards: list[Node], label: Phrase) -> Node:
    fanned = [card.having(style=f"--gin-place:{place}") for place, card in enumerate(cards)]
    return el("div", fanned, class_="gin-felt-backs", role="img", aria_label=label)


def _face_down(count: int) -> Phrase:
    return say_n("{n} card, face down", "{n} cards, face down", count)


def backs(count: int) -> Node:
    return _fan([_back()] * count, _face_down(count))


def _dealt(card: Node, number: int) -> Node:
    return card.having(data_from="stock", data_wait=number * BETWEEN_CARDS)


def _just(view: View, seat: int, *verbs: Verb) -> bool:
    """Whether the last move was this seat's, and one of these."""
    return bool(view.history) and view.history[-1].seat == seat and view.history[-1].verb in verbs


def own_hand(view: View, name: str, order: Order, selected: Cards) -> list[Node]:
    mine, laying_out = view.to_move == view.seat, hands.lays_out(view)
    groups = hands.as_held(view, order)
    row = hands.flat(groups)

    def draw(card: Card) -> Node:
        button = ui.card_button(card, do("tap", card), pressed=card in selected)
        button = button.having(data_travel=card.code)
        if not laying_out or (view.shown and card in view.unmelded):
            button = button.having(data_drag=card.code, data_fits=" ".join(_places(view, card)))
        if not view.history:
            return _dealt(button, 2 * row.index(card) + view.seat).having(data_turns="")
        if card is view.hand[-1] and _just(view, view.seat, Verb.DRAW):
            return button.having(data_new=True, data_from="stock")
        return button.having(data_new=True) if mine and card is view.taken else button

    left, least = hands.loose(groups), deadwood(view.hand)
    count = say("Deadwood {left}", left=left)
    if laying_out:
        count = say("Not laid out: {left}", left=left)
    elif least < left:
        count = say("Deadwood {left}, at best {least}", left=left, least=least)
    hand = ui.hand(say("Your hand"), hands.rows(groups, draw), pick_one=not laying_out)
    if not laying_out:
        hand = hand.having(data_drop=do("drop", "hand"), data_sort=do("place"))
    return [
        name_plate(name, dealer_tag(view.seat), count, to_move=mine),
        hand.having(data_key="hand"),
    ]


def _places(view: View, card: Card) -> Iterator[str]:
    """Where the referee would let this card go."""
    moves = {"discards": DISCARD[card], KNOCK_BUTTON: KNOCK[card]}
    moves |= {f"meld-{n}": Move(Verb.LAY_OFF, card, meld) for n, meld in enumerate(view.table)}
    return (key for key, move in moves.items() if not why_illegal(view, move))


def opposite(view: View, name: str, level: str = "") -> list[Node]:
    """The other player, and what lies between the two. A computer's `level` gives its portrait."""
    theirs = view.to_move == 1 - view.seat
    shown = None if theirs else view.shown  # the knocker's own melds stay in the hand
    left = shown and say("Deadwood {left}", left=shown.deadwood)
    plate = name_plate(name, dealer_tag(1 - view.seat), left, to_move=theirs, level=level)
    if shown:
        return [el("div", plate, class_="gin-felt-opponent"), _knockers_melds(view, shown)]
    return [el("div", plate, _their_hand(view), class_="gin-felt-opponent"), piles(view)]


def _their_hand(view: View) -> Node:
    """A new card goes to the end, so its place tells nothing. One that was taken was seen."""
    seat = 1 - view.seat
    count = HAND_SIZE + (view.to_move == seat and view.phase is Phase.DISCARD)
    cards = [_back().having(data_travel=f"back-{place}") for place in range(count)]
    if not view.history:
        cards = [_dealt(card, 2 * place + seat) for place, card in enumerate(cards)]
    elif _just(view, seat, Verb.DRAW):
        cards[-1] = cards[-1].having(data_from="stock")
    elif _just(view, seat, Verb.TAKE) and view.taken:
        cards[-1] = drawing.card(view.taken).having(data_travel=view.taken.code)
        return _fan(cards, _face_down(HAND_SIZE))
    return _fan(cards, _face_down(count))


def shown_card(card: Card, place: int, *, marked: bool = False) -> Node:
    """A card on the table. If it was hidden till now, it turns up out of the opponent's hand."""
    return drawing.card(card, marked=marked).having(
        data_travel=card.code,
        data_from=f"back-{min(place, HAND_SIZE - 1)}",
        data_turns="",
        data_wait=place * BETWEEN_CARDS,
    )


def bracket(label: object) -> Node:
    return el("span", drawing.rich(label), class_="gin-felt-bracket")


def addends(unmatched: Cards) -> str:
    return "+".join(str(card.value) for card in unmatched)


def laid_out(groups: Sequence[Node], cards: int) -> Node:
    sizes = f"--gin-cards:{cards};--gin-groups:{len(groups)}"
    return el("div", groups, class_="gin-felt-shown", style=sizes)


def _knockers_melds(view: View, shown: Arrangement) -> Node:
    laid_off = [layoff.card for layoff in view.laid_off]
    row = [*hands.flat(view.table), *shown.unmatched]

    def cards(group: Cards) -> list[Node]:
        return [shown_card(card, row.index(card), marked=card in laid_off) for card in group]

    melds = [
        el(
            "button",
            cards(meld),
            bracket(meld_name(meld)),
            type="button",
            class_="gin-felt-meld",
            data_do=do("lay_off", meld),
            data_drop=do("lay_off", meld),
            data_key=f"meld-{place}",
        )
        for place, meld in enumerate(view.table)
    ]
    unmatched = el(
        "div",
        cards(shown.unmatched),
        bracket(addends(shown.unmatched)),
        class_="gin-felt-meld gin-felt-deadwood",
        data_drop=do("lay_off", shown.unmatched),
    )
    return laid_out([*melds, unmatched] if shown.unmatched else melds, len(row))


def piles(view: View) -> Node:
    stock = el(
        "button",
        type="button",
        class_="gin-card gin-back",
        data_do=do("move", "draw"),
        data_key="stock",
        data_travel="stock",
        aria_label=say_n("Stock, {n} card", "Stock, {n} cards", view.stock_size),
        **_taken_by_dragging(view, DRAW),
    )
    limit = say("Knock limit {n}", n=view.limit) if view.limit else say("Gin only")
    doubled = view.rules.multiplier(view.first_upcard) > 1
    return el(
        "div",
        el("div", limit, class_="gin-felt-fact"),
        pile(stock, say("Stock {n}", n=view.stock_size), "stock"),
        pile(_upcard(view), say("Discards"), "discards").having(data_drop=do("drop", "discards")),
        el("div", say("Points doubled") if doubled else None, class_="gin-felt-fact"),
        class_="gin-felt-piles",
        data_scene=f"deal {view.first_upcard}",
    )


def pile(card: Node, label: Phrase, kind: str) -> Node:
    return el(
        "div",
        el("div", card, class_="gin-felt-place"),
        el("span", label, aria_hidden=True),
        class_=f"gin-felt-pile gin-felt-{kind}",
        data_key=kind if kind == "discards" else None,
    )


def _taken_by_dragging(view: View, move: Move) -> dict[str, str]:
    return {"data_drag": str(move), "data_fits": "" if why_illegal(view, move) else "hand"}


def _upcard(view: View) -> Node:
    theirs = f"back-{HAND_SIZE // 2}"  # always the middle of their hand, whichever card it was
    blank = el("button", type="button", data_do=do("pile"))
    if view.history and view.history[-1].verb is Verb.KNOCK:
        top = blank.having(
            class_="gin-card gin-back",
            aria_label=say("Discard pile, with the knocker's discard face down"),
            data_travel="face down",
            data_from=view.face_down.code if view.face_down else theirs,
        )
    elif view.upcard is None:
        top = blank.having(class_="gin-card gin-felt-gap", aria_label=say("Discard pile, empty"))
    else:
        top = ui.card_button(view.upcard, do("pile"), pressed=None).having(
            aria_label=say("Upcard, {card}", card=spoken(view.upcard.code)),
            data_travel=view.upcard.code,
            **_taken_by_dragging(view, TAKE),
        )
        if not view.history:
            top = _dealt(top, 2 * HAND_SIZE).having(data_turns="")
        elif _just(view, 1 - view.seat, Verb.DISCARD):
            top = top.having(data_from=theirs)
    return top.having(data_key="pile", data_pile="")


def undealt(name: str, level: str) -> list[Node]:
    """The opponent and the deck, before there is a deal."""
    deck = pile(_back(), say("The deck"), "stock")
    return [
        el("div", name_plate(name, level=level), class_="gin-felt-opponent"),
        el("div", deck, class_="gin-felt-piles gin-felt-undealt"),
    ]
