"""Everything that a learner can do in the first deal is foreseen, so no tap waits for Python."""

import json
from collections.abc import Iterator

from ginlib.present.core.early import Likely
from ginlib.present.core.presenter import do
from ginlib.rules.view import Phase, View
from ginlib.text.markup import Node, walk

_OF_THE_SELECTION = (do("discard"), do("knock"), do("pile"))


def every_control(table: Node, view: View) -> Iterator[str | Likely]:
    def values(name: str) -> list[str]:
        return [node.attributes[name] for node in walk(table) if name in node.attributes]

    mine, taps = view.to_move == view.seat, [do("tap", card) for card in view.hand]
    selecting = []
    if mine and view.phase is Phase.DISCARD:
        selecting = [do("tap", card) for card in view.hand if card is not view.taken]
    for action in dict.fromkeys(values("data-do")):
        if action in selecting:
            yield Likely(pressed=[action])
        elif selecting and action in _OF_THE_SELECTION:
            yield Likely(action)
            yield from (Likely(action, pressed=[tap]) for tap in selecting)
        elif mine or action not in taps:  # the stylesheet keeps taps off a hand that must wait
            yield action
    if selecting:
        yield Likely()
    for drop in values("data-drop"):
        yield from (do(*json.loads(drop), name) for name in values("data-drag"))
