"""Still pictures for the book. Their labels and numbers come from the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ginlib.rules.cards import DECK, SUITS, Cards, card_of
from ginlib.rules.deal import Deal
from ginlib.rules.fields import FIELDS
from ginlib.rules.hand import declare, meld_name
from ginlib.rules.melds import is_meld
from ginlib.rules.notation import CardsLike, parse_cards
from ginlib.rules.presets import SOURCES, is_assumed, rules_of, title
from ginlib.rules.view import NON_DEALER
from ginlib.rules.wording import in_words
from ginlib.text import drawing
from ginlib.text.catalogue import say, say_n
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import SUIT_NAMES

_STYLESHEET = Path(__file__).with_name("core") / "figures.css"
_LETTERS = {"A": say("ace"), "J": say("jack"), "Q": say("queen"), "K": say("king")}


@dataclass(frozen=True, repr=False)
class Figure(drawing.Drawn):
    node: Node

    def draw(self) -> Node:
        return self.node

    def _repr_html_(self) -> str:
        # A notebook may hold no widget, and then nothing else brings these styles.
        return f"<style>{_STYLESHEET.read_text(encoding='utf-8')}</style>{super()._repr_html_()}"

    def __repr__(self) -> str:
        return "<Figure>"


def suits() -> Figure:
    """A card of each suit, over the suit's name."""
    return _captioned((drawing.card(card_of(8, suit)), SUIT_NAMES[suit]) for suit in SUITS)


def ranks() -> Figure:
    """One suit from lowest to highest, with the names of the ranks that are letters."""
    return _captioned(
        (drawing.card(card), _LETTERS.get(card.code[0])) for card in DECK if card.suit == "H"
    )


def values() -> Figure:
    """One suit, with each card's value under it."""
    return _captioned((drawing.card(card), card.value) for card in DECK if card.suit == "S")


def _captioned(pairs: Iterable[tuple[Node, Child]]) -> Figure:
    cards = [el("div", card, el("span", words), class_="gin-captioned") for card, words in pairs]
    return Figure(drawing.figure(drawing.spread(cards)))


def melds_or_not(*groups: CardsLike) -> Figure:
    """Each group of cards, labelled as a set, a run or no meld."""

    def judged(cards: Cards) -> Node:
        if is_meld(cards):
            return drawing.group(meld_name(cards), drawing.row(cards))
        return drawing.group(say("Not a meld"), drawing.row(cards), kind="wrong")

    return Figure(drawing.figure(drawing.groups(judged(parse_cards(each)) for each in groups)))


def laid_out(hand: CardsLike, *melds: CardsLike) -> Figure:
    """A hand with these melds, which need not be its best."""
    return Figure(declare(hand, melds).draw())


def table(deal: Deal, seat: int = NON_DEALER) -> Figure:
    """The table as one player sees it. A card that has just joined their hand stands out."""
    view = deal.view(seat)
    before = deal.after(len(deal.moves) - 1) if deal.moves else deal
    new = view.hand.without(before.view(seat).hand)
    hidden = len(deal.hands[1 - seat])
    fan = el(
        "div",
        [drawing.card_back()] * hidden,
        class_="gin-fan",
        role="img",
        aria_label=say_n("{n} face-down card", "{n} face-down cards", hidden),
    )
    stock = say_n("Stock: {n} card", "Stock: {n} cards", view.stock_size)
    upcard = drawing.card(view.upcard) if view.upcard else el("span", class_="gin-card gin-space")
    piles = [
        drawing.group(stock, drawing.spread([drawing.card_back()]), kind="pile"),
        drawing.group(
            say("Upcard") if view.upcard else say("No upcard"),
            drawing.spread([upcard]),
            kind="pile",
        ),
    ]
    return Figure(
        drawing.figure(
            el("div", say("Your opponent"), class_="gin-heading"),
            fan,
            drawing.groups(piles),
            el("div", say("Your hand"), class_="gin-heading"),
            drawing.row(view.hand, marked=new),
        )
    )


def side_by_side(presets: Sequence[str], fields: Sequence[str]) -> Figure:
    """A row for each field of `Rules` and a column for each preset. What we assumed says so."""

    def cell(preset: str, field: str) -> Child:
        rules = rules_of(preset)
        assumed = el("em", say("(assumed)")) if is_assumed(rules, field) else None
        return [in_words(rules, field), " ", assumed]

    head = [say("Rule"), *(title(rules_of(preset)) for preset in presets)]
    rows = [[FIELDS[field].label, *(cell(each, field) for each in presets)] for field in fields]
    return _grid(head, rows)


def provenance(preset: str, base: str | None = None) -> Figure:
    """Where each of a preset's values comes from, leaving out what it shares with `base`."""
    rules, sources = rules_of(preset), SOURCES[preset]
    shared: Mapping[str, object] = SOURCES[base] if base else {}
    rows: list[list[Child]] = []
    for field, source in sources.items():
        if source == shared.get(field):
            continue
        origin = el("em", say("Assumed")) if source.assumed else source.name
        note = el("small", source.note) if source.note else None
        rows.append([FIELDS[field].label, in_words(rules, field), [origin, " ", note]])
    head = [say("Rule"), title(rules), say("Source")]
    return _grid(head, rows)


def _grid(head: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Figure:
    """A table. Its roles are spelled out, since a phone's layout would otherwise drop them."""
    top = el("tr", [el("th", each, scope="col", role="columnheader") for each in head], role="row")
    body = [
        el(
            "tr",
            el("th", label, scope="row", role="rowheader"),
            [el("td", cell, role="cell") for cell in cells],
            role="row",
        )
        for label, *cells in rows
    ]
    parts = el("thead", top, role="rowgroup"), el("tbody", body, role="rowgroup")
    grid = el("table", parts, role="table", style=f"--gin-columns:{len(head) - 1}")
    return Figure(el("div", grid, class_="gin-grid"))
