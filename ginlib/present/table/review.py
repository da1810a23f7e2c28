"""The coach's review of the deal on the table. It is worked out a few moves at a time."""

from ginlib.course.table.game import Game
from ginlib.play.coach import advice as coach
from ginlib.play.coach.reasons import breaks_meld
from ginlib.play.coach.review import ReviewedMove, costliest, decisions, reviewed
from ginlib.play.coach.wording import named
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import felt, results
from ginlib.present.table.felt import Screen
from ginlib.present.table.other_hand import other_hand
from ginlib.present.table.panels import back
from ginlib.rules.hand import arrange
from ginlib.rules.view import Phase, Standing, View
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el

AT_ONCE = 2  # decisions judged between two redraws


class Review:
    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game, player
        self.decisions = decisions(game.match, player)
        self.verdicts: list[ReviewedMove] = []
        self.grid_turn = ""  # the turn whose grid of the other hand is switched on

    @property
    def done(self) -> bool:
        return len(self.verdicts) == len(self.decisions)

    def work(self) -> None:
        waiting = self.decisions[len(self.verdicts) :]
        self.verdicts += [reviewed(each, self.game.opponent) for each in waiting[:AT_ONCE]]

    def screen(self) -> Screen:
        actions = [back(say("Back to the game"))]
        if self.game.two_people:
            other = say("Review {name}", name=self.game.name(1 - self.player))
            actions.insert(0, ui.button(other, do("review", 1 - self.player)))
        if (done := len(self.verdicts)) < len(self.decisions):
            busy = say("The coach is going through the deal.")
            bar = el("progress", value=done, max=len(self.decisions), aria_label=busy)
            return Screen("panel", [bar, felt.timer(do("review_more"), 0)], [busy], actions)
        worst = costliest(self.verdicts)
        stage = [
            other_hand(self.game.match.deal, self.verdicts, self.grid_turn),
            map(self._moment, worst),
            self._table() if self.verdicts else None,
            ui.note(self.about_costs()),
        ]
        return Screen("panel", stage, [self._summary(), self._laying_out()], actions)

    @property
    def _in_points(self) -> bool:
        """Once anybody has scored, a cost is weighted by what it does to the game."""
        return self.game.match.standing(self.player) == Standing()

    def about_costs(self) -> Phrase:
        if self._in_points:
            return say(
                "Each move is judged on what could be known then. A cost is the points lost "
                "on average, whatever happened this time."
            )
        return say(
            "Each move is judged on what could be known then. A cost is an average, in points "
            "weighted by how much they matter at this score."
        )

    def _summary(self) -> Phrase:
        if not self.verdicts:
            return say("There was no choice to make before the knock.")
        if mistakes := sum(each.played.is_mistake for each in self.verdicts):
            return say_n(
                "{n} move of {all} was clearly worse than the coach's.",
                "{n} moves of {all} were clearly worse than the coach's.",
                mistakes,
                all=len(self.verdicts),
            )
        return say("No move before the showdown was clearly worse than the coach's.")

    def _laying_out(self) -> Phrase | None:
        deal = self.game.match.deal
        result = deal.result and deal.result.showdown
        if not result or deal.knocker == self.game.match.seat_of(self.player):
            return None
        return results.missed_layoffs(result)

    def _moment(self, judged: ReviewedMove) -> Node:
        decision, view = judged.decision, judged.decision.view
        lost, turn = cost(judged), decision.turn
        title = say("Turn {turn}: a cost of about {cost}", turn=turn, cost=lost)
        if self._in_points:
            title = say_n(
                "Turn {turn}: about {n} point lost",
                "Turn {turn}: about {n} points lost",
                lost,
                turn=turn,
            )
        reasons = coach.reasons(judged.analysis, judged.analysis.best, judged.played)
        lines = [
            say("Played: {move}.", move=named(decision.move)),
            coach.advice(view, judged.analysis.best),
        ]
        again = do("again_from", len(self.game.match.deals) - 1, decision.count)
        return el(
            "div",
            el("b", title),
            held(view),
            el("p", drawing.rich(lines)),
            el("p", drawing.rich(reasons)) if reasons else None,
            ui.button(say("Play again from here"), again),
            class_="gin-coach-moment",
            role="group",
            aria_label=title,
        )

    def _table(self) -> Node:
        titles = (say("Turn"), self.game.name(self.player), say("Coach"), say("Cost"))
        return el(
            "table",
            el("caption", say("Every decision")),
            el("thead", el("tr", [el("th", each, scope="col") for each in titles])),
            el("tbody", map(_row, self.verdicts)),
            class_="gin-coach-table",
        )


def cost(judged: ReviewedMove) -> int:
    return max(round(judged.played.loss), 1)


def held(view: View) -> Node:
    groups = arrange(view.hand).groups()
    if view.phase is not Phase.DISCARD:
        groups.append(drawing.group(say("Upcard"), drawing.row(view.pile[-1:]), kind="layoff"))
    return ui.baize(drawing.groups(groups)).having(class_="gin-baize gin-fanned")


def as_played(judged: ReviewedMove) -> Phrase:
    view, played = judged.decision.view, named(judged.decision.move)
    if view.phase is not Phase.DISCARD:
        return say("{move} (upcard {card})", move=played, card=view.upcard)
    if breaks_meld(view, judged.played):
        return say("{move} (breaks a meld)", move=played)
    return played


def _row(judged: ReviewedMove) -> Node:
    played, agreed = as_played(judged), judged.analysis.best.move == judged.decision.move
    lost: Child = cost(judged) if judged.played.is_mistake else None if agreed else say("Slight")
    advised = say("The same") if agreed else named(judged.analysis.best.move)
    return el(
        "tr",
        el("th", judged.decision.turn, scope="row"),
        [el("td", drawing.rich(each)) for each in (played, advised)],
        el("td", lost),
        class_="gin-coach-mistake" if judged.played.is_mistake else None,
    )
