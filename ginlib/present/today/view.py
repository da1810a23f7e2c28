"""What stands round Today's questions, and what it shows when there is none."""

from collections.abc import Callable

from ginlib.course.table.game import BOTS
from ginlib.course.today.agenda import ROUND, Agenda
from ginlib.course.today.own_puzzles import OwnPuzzle
from ginlib.play.coach.wording import named
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import results
from ginlib.present.table import felt
from ginlib.present.table.posed import Posed
from ginlib.rules.presets import title
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el


def posed(puzzle: OwnPuzzle) -> Posed:
    played = puzzle.decision.move
    caveat = say(
        "Your move in the deal: {move}. The answer is the coach's estimate, not a proof. Any "
        "move that the coach cannot tell from its best counts as right.",
        move=named(played),
    )
    view, against = puzzle.decision.view, puzzle.deal.opponent
    return Posed(view, puzzle.right, played, margin=caveat, against=against)


def dots(agenda: Agenda, asked: str) -> Node:
    """Of the round that this question is in."""
    over = agenda.results()
    place = [*over, asked].index(asked)
    start = place - place % ROUND
    marks = results.marks_of(list(over.values())[start : start + ROUND])
    length = min(len(marks) + len(agenda.waiting()), ROUND)
    return results.dots(
        marks, length, say("Question {n} of {all}", n=place - start + 1, all=length)
    )


def bar(mix_up: bool, dots: Node) -> Node:
    """It does not name the mix-up, which would give the answer away."""
    words = say("Like one that you missed") if mix_up else say("One that you missed")
    return el("div", el("span", words), dots, class_="gin-bar")


def top(puzzle: OwnPuzzle, dots: Node) -> Child:
    """The best move depends on the opponent and on the rules."""
    view = puzzle.decision.view
    rules = title(view.rules)
    if view.rules.needs_upcard and view.first_upcard:
        rules = say("{rules}, first upcard {card}", rules=rules, card=view.first_upcard)
    against = say("Against {name} · {rules}", name=BOTS[puzzle.deal.opponent], rules=rules)
    lines = [el("b", say("From your deal")), " ", el("small", rich(against))]
    return [el("div", lines, class_="gin-felt-title", data_key="prompt"), dots]


def judging(status: Callable[..., Node]) -> Child:
    return [status(say("The coach is going through the deal.")), felt.timer(do("judge"), 0)]


def at_rest(host: Host, agenda: Agenda, status: Callable[..., Node]) -> Child:
    """It never counts what is left, nor the days that were missed."""
    over, more = list(agenda.results().values()), bool(agenda.waiting())
    last = over[(len(over) - 1) // ROUND * ROUND :]
    score = say("{n} of {all} right at the first try.", n=sum(last), all=len(last))
    words = say("That is today's round done.") if over else say("Nothing is due today.")
    links = [
        book_link(host, say("Play a deal"), "play", class_="gin-button"),
        book_link(host, say("All drills"), "drills", class_="gin-button"),
    ]
    return [
        el("p", words, class_="gin-prompt", data_key="prompt"),
        results.dots(results.marks_of(last), len(last), score) if over else None,
        status(el("strong", score) if over else None, _outlook(agenda, more)),
        ui.buttons(ui.button(say("Another round"), do("more")) if more else None, links),
    ]


def _outlook(agenda: Agenda, more: bool) -> Phrase:
    if more:
        return say("The rest can wait for another day.")
    if (days := agenda.days_to_next()) is None:
        return say(
            "Questions that you miss, and clear mistakes in your deals against the computer, "
            "will come back here."
        )
    if days == 1:
        return say("The next review is tomorrow.")
    return say_n("The next review is in {n} day.", "The next review is in {n} days.", days)
