"""A review's grid: what could be known of the other hand at one turn, and what it really held."""

from collections.abc import Sequence

from ginlib.play.coach.review import ReviewedMove
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules.deal import Deal
from ginlib.text.catalogue import say
from ginlib.text.markup import Child, el


def other_hand(deal: Deal, verdicts: Sequence[ReviewedMove], turn: str) -> Child:
    """With no such turn, only the switch, which opens the last: that has the most clues."""
    turns = {str(each.decision.turn): each for each in reversed(verdicts)}
    if not turns:
        return None
    judged = turns.get(turn)
    action = do("review_grid", "" if judged else next(iter(turns)))
    label = say("Read the other hand")
    switch = ui.button(label, action, aria_pressed=bool(judged), data_key="other-hand")
    if not judged:
        return switch
    from ginlib.present.hand_reader import grid  # fetched only when it is asked for

    view = judged.decision.view
    held = deal.after(judged.decision.count).hands[1 - view.seat]
    names = {each: say("Turn {turn}", turn=each) for each in reversed(turns)}
    return [
        switch,
        el("div", ui.choice(say("Before the first choice of"), names, turn, do("review_grid"))),
        ui.note(grid.ABOUT_CHANCES),
        ui.baize(grid.revealed(view, judged.analysis.holds, held)),
    ]
