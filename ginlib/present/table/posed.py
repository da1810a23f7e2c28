"""A position on the table that is answered by making a move, and then the reason.

A presenter holds a `Posed`, hands it what `on_posed` gets, and returns `drawn(...)` first in its
body, where the felt must be.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ginlib.course.table.game import Order, fingerprint
from ginlib.course.table.history import history
from ginlib.play.coach.wording import named
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import actions as buttons
from ginlib.present.table import felt, words
from ginlib.present.table.felt import Screen
from ginlib.present.table.handling import Handling
from ginlib.rules.cards import Cards
from ginlib.rules.moves import Move, Verb
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

_ACTIONS = ("data-do", "data-drop", "data-sort")
_CUES = {Verb.TAKE: "pile", Verb.DRAW: "stock"}


class Posed(Handling):
    """`right` has the best move first, and `trap` is the wrong one that a right answer is set
    against. `margin` is said after the reasons. `against` is as for `analyse`.
    """

    def __init__(
        self,
        view: View,
        right: Sequence[Move],
        trap: Move | None = None,
        *,
        margin: Phrase | None = None,
        against: str = "person",
    ) -> None:
        self._view, self.right, self.trap = view, tuple(right), trap
        self._margin, self._against = margin, against
        self._order: Order = "melds"
        self._name = fingerprint(f"{view.hand}/{view.pile}/{len(view.history)}")
        self.answer: Move | None = None
        self.tidy()

    @property
    def correct(self) -> bool:
        return self.answer in self.right

    def act(self, name: str, action: str, *arguments: object) -> bool:
        """Whether this gave the answer. A tap that was made on another position does nothing."""
        if name != self._name or self.answer:
            return False
        getattr(self, f"on_{action}")(*arguments)
        return self.answer is not None

    def own_view(self) -> View:
        return self._view

    @property
    def order(self) -> Order:
        return self._order

    def reorder(self, order: Order) -> None:
        self._order = order

    def play(self, move: Move) -> None:
        self.check(move)
        self.tidy()
        self.answer = move

    def reasons(self, right: Move, wrong: Move) -> list[Phrase]:
        from ginlib.play.analysis import analyse  # the coach is slow to load in a browser
        from ginlib.play.coach.advice import reasons

        analysis = analyse(self._view, self._against)
        return reasons(analysis, analysis.option(right), analysis.option(wrong))

    def drawn(
        self, top: Child, status: Callable[..., Node], onward: Sequence[Node], *news: object
    ) -> Node:
        """`status` is the presenter's. `onward` and `news` show once the answer is given."""
        view, shown = self._view, self._shown
        marked = Cards(filter(None, [shown.card])) if self.answer else self.selected
        stage = self._own([history(view), felt.piles(view)])
        hand = self._own(felt.own_hand(view, str(say("You")), self._order, marked))
        screen = Screen("play", stage, [], onward if self.answer else self._buttons(), hand)
        if self.answer:
            first, *more = self._verdict
            said = status([first, *news], *more, tone="good" if self.correct else "bad")
            said = said.having(data_in_sight=True)
        else:
            said = status(*self._question(), self.where_placed(view))
        table = felt.felt(screen, top, said).having(data_posed=bool(self.answer))
        return felt.cued(table, _CUES[shown.verb]) if self.answer and shown.verb in _CUES else table

    @property
    def _shown(self) -> Move:
        """The right move that the verdict is about."""
        return self.answer if self.answer and self.correct else self.right[0]

    def _question(self) -> list[object]:
        view = self._view
        if self.arranging:
            return [self.about_arranging()]
        if self.selected:
            return [*words.about_discard(view, self.selected[0])]
        return [[el("b", say("Find the best move.")), *_just_now(view)], words.prompt(view)]

    @cached_property
    def _verdict(self) -> list[object]:
        assert self.answer
        shown, wrong = self._shown, self.trap if self.correct else self.answer
        if self.correct:
            first = say("Right: {move}.", move=label(shown))
        else:
            first = say("Not the best: {move}.", move=label(self.answer))
        why = wrong and self.reasons(shown, wrong)
        if self.correct:
            lead = wrong and say("Tempting, but worse: {move}.", move=label(wrong))
            told = [lead, [say("Why yours is better:"), *why] if why else None]
        else:
            told = [[say("Better: {move}.", move=label(shown)), *(why or ())]]
        return [first, *told, self._also_right(), self._margin]

    def _also_right(self) -> Phrase | None:
        if {*self.right} == {m for m in self._view.legal_moves() if m.verb is Verb.DISCARD}:
            return say("Any other discard is right too, without a knock.")
        others = Series(tuple(label(move) for move in self.right if move != self._shown), "; ")
        return say("Also right: {moves}.", moves=others) if others.items else None

    def _buttons(self) -> list[Node]:
        if self.arranging:
            return self._own(buttons.sorting(self._order))
        sort = ui.button(say("Sort"), do("arrange", True))
        moves = buttons.moves(self._view, self.selected, None)
        # One that stood out would be taken for advice.
        return self._own([sort, *(each.having(class_="gin-button") for each in moves)])

    def _own(self, nodes: list[Node]) -> list[Node]:
        """With their actions addressed to this position, or with none once it is answered."""
        return [self._addressed(node) for node in nodes]

    def _addressed(self, node: Node) -> Node:
        attributes = dict(node.attributes)
        for name in _ACTIONS:
            if (action := attributes.pop(name, None)) and not self.answer:
                attributes[name] = f"{do('posed', self._name)[:-1]},{action[1:]}"
        if self.answer and node.tag == "button":
            attributes.pop("data-drag", None)
            attributes["aria-disabled"] = "true"
        children = (each if isinstance(each, str) else self._addressed(each) for each in node[2])
        return Node(node.tag, attributes, tuple(children))


def label(move: Move) -> Node:
    """A move's name, to stand in a sentence."""
    return el("b", rich(named(move)))


def _just_now(view: View) -> Iterator[Phrase]:
    """How the eleventh card came."""
    if view.history and view.history[-1].seat == view.seat:
        if view.taken:
            yield say("You take {card}.", card=view.taken)
        elif view.history[-1].verb is Verb.DRAW:
            yield say("You draw {card}.", card=view.hand[-1])
