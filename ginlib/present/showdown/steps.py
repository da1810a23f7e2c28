"""A showdown told in four steps: the knock, the melds, the layoffs and the score."""

from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules import explain
from ginlib.rules.cards import Cards, by_rank, by_suit
from ginlib.rules.hand import Arrangement, deadwood, meld_name
from ginlib.rules.showdown import Outcome, Showdown, headline
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.markup import Node, el

STEPS = (say_as("step", "Knock"), say("Melds"), say("Layoffs"), say("Score"))
KNOCK, MELDS, LAYOFFS, SCORE = range(len(STEPS))


def stepper(step: int) -> Node:
    """A button for each step, which calls `on_step(number)`."""
    steps = [
        ui.button(name, do("step", number), aria_pressed=number == step)
        for number, name in enumerate(STEPS)
    ]
    return el(
        "div", steps, class_="gin-steps", role="group", aria_label=say("Steps"), data_one=True
    )


def cards_at(
    result: Showdown,
    step: int,
    knocker: object = say("Knocker"),
    defender: object = say("Defender"),
) -> Node:
    """Both hands as they lie at this step, under the names given."""
    if step == KNOCK:
        upper = drawing.row(by_suit(result.knocker.cards))
        lower = drawing.row(by_suit(_defenders_hand(result)))
    elif step == MELDS:
        upper = drawing.groups(result.knocker.groups())
        lower = drawing.groups(_before_layoffs(result).groups())
    else:
        unmatched = Arrangement((), result.knocker.unmatched)
        upper = drawing.groups(_grown_melds(result), unmatched.groups())
        lower = drawing.groups(result.defender.groups())
    table = ui.baize(ui.heading(knocker), upper, ui.heading(defender), lower)
    return table.having(class_="gin-baize gin-fanned")


def words_at(result: Showdown, step: int) -> list[Phrase]:
    melded = _before_layoffs(result).deadwood
    if step == KNOCK:
        if result.outcome is Outcome.BIG_GIN:
            return [say("The knocker keeps all 11 cards and ends the deal. Who will score?")]
        return [say("The knocker discards face down and ends the deal. Who will score?")]
    if step == MELDS:
        return [
            say(
                "With melds shown, the knocker has deadwood {knocker} and the defender {defender}.",
                knocker=result.knocker_deadwood,
                defender=melded,
            )
        ]
    if step == LAYOFFS:
        lines = explain.layoff_lines(result)
        alone, left = deadwood(_defenders_hand(result)), result.defender_deadwood
        if left < alone < melded:
            better = say(
                "The best melds alone would leave {alone}. Laying off does better.", alone=alone
            )
            lines.insert(0, better)
        return [*lines, say("The defender is left with deadwood {left}.", left=left)]
    return [headline(result.outcome, result.points), *explain.arithmetic(result)]


def _defenders_hand(result: Showdown) -> Cards:
    return Cards(result.defender.cards + result.layoffs)


def _before_layoffs(result: Showdown) -> Arrangement:
    """The melds that the defender laid, which need not be the best ones."""
    return Arrangement(result.defender.melds, by_rank(result.defender.unmatched + result.layoffs))


def _grown_melds(result: Showdown) -> list[Node]:
    drawn = []
    for meld in result.knocker.melds:
        added = by_rank(off.card for off in result.laid_off if meld[0] in off.meld)
        cards = drawing.row(by_rank(meld + added), marked=added)
        if added:
            label = say("{meld}, with {cards} laid off", meld=meld_name(meld), cards=added)
            drawn.append(drawing.group(label, cards, kind="layoff"))
        else:
            drawn.append(drawing.group(meld_name(meld), cards))
    return drawn
