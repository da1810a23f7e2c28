"""Cards, a laid-out hand and a showdown as markup. The rules' objects draw themselves from here."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeAlias

from ginlib.text import drawing
from ginlib.text.catalogue import CardLike, Phrase, Series, say
from ginlib.text.markup import Node, el

Picture: TypeAlias = Node


class LaidOut(Protocol):
    @property
    def named_melds(self) -> Iterable[tuple[Phrase, Sequence[CardLike]]]: ...

    @property
    def unmatched(self) -> Sequence[CardLike]: ...

    @property
    def deadwood_sum(self) -> Series: ...


def cards(shown: Iterable[CardLike]) -> Picture:
    return drawing.figure(drawing.row(shown))


def deadwood_label(as_sum: Series) -> Phrase:
    # The sum wraps as one piece: "Deadwood 1" on a line above "+ 2 = 3" would mislead.
    return say("Deadwood {sum}", sum=el("span", drawing.rich(as_sum), class_="gin-sum"))


def groups(hand: LaidOut, laid_off: Sequence[CardLike] = ()) -> list[Picture]:
    """Each meld, the deadwood and any layoffs, under their labels."""
    drawn = [drawing.group(name, drawing.row(meld)) for name, meld in hand.named_melds]
    if hand.unmatched:
        label = deadwood_label(hand.deadwood_sum)
        drawn.append(drawing.group(label, drawing.row(hand.unmatched), kind="deadwood"))
    if laid_off:
        drawn.append(drawing.group(say("Laid off"), drawing.row(laid_off), kind="layoff"))
    return drawn


def arrangement(hand: LaidOut) -> Picture:
    return drawing.figure(drawing.groups(groups(hand)))


def showdown(
    knocker: LaidOut, defender: LaidOut, laid_off: Sequence[CardLike], headline: Phrase
) -> Picture:
    return drawing.figure(
        el("div", say("Knocker"), class_="gin-heading"),
        drawing.groups(groups(knocker)),
        el("div", say("Defender"), class_="gin-heading"),
        drawing.groups(groups(defender, laid_off)),
        el("div", headline, class_="gin-heading"),
    )
