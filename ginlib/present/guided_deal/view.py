"""The table's own drawing, less what a first deal can do without."""

from ginlib.course.guided_deal.judge import is_sensible
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, do
from ginlib.present.table import actions
from ginlib.rules.cards import Cards
from ginlib.rules.moves import KNOCK, Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.view import Phase, View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el


def to_the_table(host: Host, label: Phrase, *, main: bool = False) -> list[Node]:
    """Nothing, in a notebook that has no book to link to."""
    link = book_link(host, label, "play", class_="gin-button" + " gin-main" * main)
    return [link] if link.tag == "a" else []


def buttons(host: Host, view: View, selected: Cards) -> list[Node]:
    """No way to pick up stands out, since that is the question. Knock comes when it is allowed."""
    knocks_well = any(is_sensible(view, KNOCK[card]) for card in selected)
    first, second = actions.moves(view, selected, Verb.KNOCK if knocks_well else None)
    if view.to_move == view.seat and view.phase is Phase.DISCARD:
        return [first, second] if may_knock(view) else [second]
    skip = [] if view.history else to_the_table(host, say("I know the game"))
    return [*skip, first, second.having(class_="gin-button")]


def with_this_turns_drags(part: Child, view: View) -> list[Node]:
    """The hand keeps its melds in sight, so it is not reordered: a drag is always a move."""
    discarding, into_hand = view.phase is Phase.DISCARD, do("drop", "hand")

    def limited(node: Node) -> Node:
        found, gone = node.attributes, {"data-sort"}
        picks_up = found.get("data-drag") in (Verb.DRAW, Verb.TAKE)
        if view.to_move != view.seat or discarding == picks_up:
            gone |= {"data-drag", "data-fits"}
        if discarding == (found.get("data-drop") == into_hand):
            gone.add("data-drop")
        children = node.children
        if node.tag == "div":
            children = tuple(limited(each) if isinstance(each, Node) else each for each in children)
        return Node(node.tag, {name: found[name] for name in found if name not in gone}, children)

    return [limited(node) for node in el("div", part).children if isinstance(node, Node)]
