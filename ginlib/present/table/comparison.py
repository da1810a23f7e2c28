"""Two plays of one deal, yours and a friend's: the coach's two reviews, side by side."""

from collections.abc import Iterable, Sequence

from ginlib.course.table.game import YOU, Game
from ginlib.play.coach import advice as coach
from ginlib.play.coach.review import ReviewedMove
from ginlib.play.coach.wording import named, signed
from ginlib.present.core import controls as ui
from ginlib.present.table import review
from ginlib.present.table.felt import Screen
from ginlib.present.table.review import Review
from ginlib.rules.view import Phase
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el


class Comparison:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.reviews = Review(game, YOU), Review(game.friends_play, YOU)

    def work(self) -> None:
        for each in self.reviews:
            each.work()

    def screen(self, actions: Sequence[Node]) -> Screen:
        longer = max(self.reviews, key=lambda each: len(each.decisions))
        if not longer.done:
            return longer.screen()._replace(actions=actions)
        yours, theirs = (signed(each.game.points) for each in self.reviews)
        line = say("Your points: {yours}. Your friend's: {theirs}.", yours=yours, theirs=theirs)
        stage = [
            self._totals(),
            self._parting(),
            self._decisions(),
            ui.note(self.reviews[0].about_costs()),
        ]
        return Screen("panel", stage, [line], actions)

    def _totals(self) -> Node:
        mistakes = [[v for v in each.verdicts if v.played.is_mistake] for each in self.reviews]
        rows = [
            _row(say("Points"), (signed(each.game.points) for each in self.reviews)),
            _row(say("Clear mistakes"), map(len, mistakes)),
            _row(say("Cost of the mistakes"), (sum(map(review.cost, each)) for each in mistakes)),
        ]
        return _table(say("The two results"), el("td"), rows)

    def _parting(self) -> Child:
        """The last position that both of you were in."""
        for yours, theirs in zip(*(each.verdicts for each in self.reviews), strict=False):
            if yours.decision.view != theirs.decision.view:
                break
            if yours.decision.move != theirs.decision.move:
                return _first_difference(yours, theirs)
        one, other = (each.game.match.deal.history for each in self.reviews)
        if one == other:
            return el("p", say("You both made the same moves before the showdown."))
        return el(
            "p",
            say(
                "The opponent did not play alike against you both. The link may come from another "
                "edition of the course."
            ),
        )

    def _decisions(self) -> Node | None:
        sides = [
            {(v.decision.turn, v.decision.view.phase is Phase.DISCARD): v for v in each.verdicts}
            for each in self.reviews
        ]
        rows = [
            el("tr", el("th", step[0], scope="row"), [_cell(side.get(step)) for side in sides])
            for step in sorted({*sides[0], *sides[1]})
        ]
        corner = el("th", say("Turn"), scope="col")
        return _table(say("Every decision"), corner, rows) if rows else None


def _first_difference(yours: ReviewedMove, theirs: ReviewedMove) -> Node:
    view = yours.decision.view
    title = say("Turn {turn}: the first difference", turn=yours.decision.turn)
    lines = [
        say("You: {move}.", move=named(yours.decision.move)),
        say("Your friend: {move}.", move=named(theirs.decision.move)),
        coach.advice(view, yours.analysis.best),
    ]
    return el(
        "div",
        el("b", title),
        review.held(view),
        el("p", drawing.rich(lines)),
        ui.note(say("From here on, each of you is judged on your own cards.")),
        class_="gin-coach-moment",
        role="group",
        aria_label=title,
    )


def _table(caption: Phrase, corner: Node, rows: Sequence[Node]) -> Node:
    heads = [el("th", each, scope="col") for each in (say("You"), say("Your friend"))]
    return el(
        "table",
        el("caption", caption),
        el("thead", el("tr", corner, heads)),
        el("tbody", rows),
        class_="gin-coach-table",
    )


def _row(label: Phrase, values: Iterable[str | int]) -> Node:
    return el("tr", el("th", label, scope="row"), [el("td", each) for each in values])


def _cell(judged: ReviewedMove | None) -> Node:
    if judged is None:
        return el("td")
    played = drawing.rich(review.as_played(judged))
    if not judged.played.is_mistake:
        return el("td", played)
    better = say(
        "Cost {cost}. Coach: {move}",
        cost=review.cost(judged),
        move=named(judged.analysis.best.move),
    )
    return el("td", played, " ", el("div", drawing.rich(better)), class_="gin-coach-mistake")
