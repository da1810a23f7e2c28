"""The end of a deal and of a game, drawn: the hands spread, and the sum builds up."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ginlib.present.score_keeper.sheet import score_view
from ginlib.present.table import felt, icons
from ginlib.present.table import hand as hands
from ginlib.rules.cards import SUITS, Card, by_rank
from ginlib.rules.hand import Arrangement, meld_name
from ginlib.rules.scoring import ScoreSheet
from ginlib.rules.showdown import Outcome, Showdown, bonus
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el

SPREAD, BEAT = 600, 240  # milliseconds: until the hands lie open, and between two things after that
CONFETTI = 16

_BONUSES = {
    Outcome.GIN: say("Gin bonus"),
    Outcome.BIG_GIN: say("Big gin bonus"),
    Outcome.UNDERCUT: say("Undercut bonus"),
}


class Side(NamedTuple):
    """A player, as the table shows them."""

    name: str
    level: str = ""  # a computer's, for its portrait


def showdown(
    result: Showdown, knocker: Side, defender: Side, title: Phrase, *, knocker_below: bool
) -> Node:
    """Both hands, with the sum between them."""
    laid_off = result.layoffs
    grown = tuple(
        by_rank([*meld, *(off.card for off in result.laid_off if meld[0] in off.meld)])
        for meld in result.knocker.melds
    )
    parts = [
        spread(Arrangement(grown, result.knocker.unmatched), knocker, "knocker", added=laid_off),
        _plaque(result, knocker, defender, title),
        spread(result.defender, defender, "defender", gone=laid_off),
    ]
    return el("div", parts[::-1] if knocker_below else parts, class_="gin-felt-ending")


def spread(
    hand: Arrangement,
    side: Side,
    role: str,
    *,
    added: Sequence[Card] = (),
    gone: Sequence[Card] = (),
) -> Node:
    """A hand face up. Cards were laid off on it, or have gone from it and left their places."""
    row = [*hands.flat(hand.melds), *hand.unmatched]

    def draw(card: Card) -> Node:
        if card not in added:
            return felt.shown_card(card, row.index(card))
        wait = SPREAD + added.index(card) * BEAT
        marked = drawing.card(card, marked=True)
        return marked.having(data_travel=card.code, data_from=f"left {card.code}", data_wait=wait)

    def group(cards: Child, label: object, style: str = "") -> Node:
        return el("div", cards, felt.bracket(label), class_=f"gin-felt-meld {style}".strip())

    groups = [group(map(draw, meld), meld_name(meld)) for meld in hand.melds]
    if hand.unmatched:
        groups.append(
            group(map(draw, hand.unmatched), felt.addends(hand.unmatched), "gin-felt-deadwood")
        )
    if gone:
        gaps = [
            el("span", class_="gin-card gin-felt-gap", data_travel=f"left {card.code}")
            for card in gone
        ]
        groups.append(group(gaps, say("Laid off"), "gin-felt-deadwood"))
    left = say("Deadwood {left}", left=el("i", hand.deadwood, data_travel=f"{role}'s deadwood"))
    tag = {"knocker": say("Knocker"), "defender": say("Defender")}.get(role)
    return el(
        "div",
        felt.name_plate(side.name, tag, left, level=side.level),
        felt.laid_out(groups, len(row) + len(gone)),
        class_="gin-felt-spread",
        data_key=role,
    )


def _plaque(result: Showdown, knocker: Side, defender: Side, title: Phrase) -> Node:
    """The status has all this as sentences, so a screen reader is spared the pieces."""
    start = SPREAD + BEAT * (len(result.laid_off) + 1) if result.laid_off else SPREAD
    waits = count(start, BEAT // 2)
    pieces = [
        piece.having(data_travel=f"sum {place}", data_wait=next(waits))
        for place, piece in enumerate(_sum(result, knocker, defender))
    ]
    heading = el("b", title, data_travel="title", data_wait=BEAT)
    pieces_row = el("div", pieces, class_="gin-felt-sum")
    return el("div", heading, pieces_row, class_="gin-felt-plaque", aria_hidden=True)


def _sum(result: Showdown, knocker: Side, defender: Side) -> Iterator[Node]:
    """The terms and signs, in the order of `explain.score_lines`."""
    ending, times = result.outcome, result.rules.multiplier(result.first_upcard)
    first = _term(result.knocker_deadwood, knocker.name)
    second = _term(result.defender_deadwood, defender.name)
    extra = _term(bonus(ending, result.rules), _BONUSES.get(ending))
    terms: list[Node | str]
    match ending:
        case Outcome.KNOCK | Outcome.TIE:
            terms = [second, "−", first]
        case Outcome.UNDERCUT:
            terms = [first, "−", second, "+", extra]
        case _:
            terms = [extra, "+", second]
    if times > 1 and result.points:
        terms = ["(", *terms, ")", "×", _term(times, say("Spade"))]
    total = _term(result.points, say_n("point", "points", result.points))
    for each in (*terms, "=", total.having(class_="gin-felt-total")):
        yield el("span", each) if isinstance(each, str) else each


def _term(number: int, label: Child) -> Node:
    return el("div", el("b", number), el("small", label))


def game_over(sheet: ScoreSheet, names: Sequence[str], title: Phrase, level: str = "") -> Node:
    """The cup, or the portrait of the computer that won, over the final sum."""
    waits = count(BEAT, BEAT)

    def row_by_row(node: Node | str) -> Node | str:
        if isinstance(node, str) or node.tag in ("thead", "caption"):
            return node
        if node.tag == "tr":
            wait = next(waits)
            return node.having(data_travel=f"row {wait}", data_wait=wait)
        return node._replace(children=tuple(map(row_by_row, node.children)))

    drawn = score_view(sheet, names)
    confetti = [
        el(
            "span",
            drawing.suit_mark(SUITS[number % len(SUITS)]),
            style=f"--gin-place:{number}",
            data_travel=f"confetti {number}",
            data_from="prize",
            data_turns="",
            data_wait=number * 7 % CONFETTI * felt.BETWEEN_CARDS,
        )
        for number in range(0 if level else CONFETTI)
    ]
    prize = el("div", icons.portrait(level) or icons.CUP, data_travel="prize", data_wait=0)
    return el(
        "div",
        el("div", confetti, prize, class_="gin-felt-prize", aria_hidden=True),
        el("b", title),
        row_by_row(drawn._replace(children=drawn.children[-1:])),
        class_="gin-felt-over",
    )
