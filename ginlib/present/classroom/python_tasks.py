"""A Python task away from its chapter: what it asks, on screen and on paper."""

from ginlib.course.classroom.assignment import Assignment
from ginlib.course.python_track.tasks import DEALS, TASKS, WINS_NEEDED, Task
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host
from ginlib.present.python_track.code_report import code, listing
from ginlib.rules.presets import PAGAT, title
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

# Each released task's chapter, and what it asks. A course cannot change their checks.
_BRIEFS = {
    "card-value": ("python-cards", say("Return what the card costs as deadwood.")),
    "total-value": (
        "python-cards",
        say("Return the values of all the cards, added up. Ignore melds. The list may be empty."),
    ),
    "is-set": (
        "python-sets",
        say("Return True if the cards, all together, are one set, and False if not."),
    ),
    "is-run": (
        "python-runs",
        say(
            "Return True if the cards, all together, are one run, and False if not. "
            "They come in any order."
        ),
    ),
    "has-meld": (
        "python-deadwood",
        say(
            "Return True if there is any meld among the cards, and False if not. "
            "The list may be empty."
        ),
    ),
    "least-deadwood": (
        "python-deadwood",
        say(
            "Return the least deadwood that the cards can have, with no card in two melds. "
            "The list may be empty."
        ),
    ),
    "outcome": (
        "python-score",
        say('You get each player\'s deadwood, after layoffs. Return "gin", "undercut" or "knock".'),
    ),
    "score": (
        "python-score",
        say(
            "You get two hands of ten cards, and the knock is legal. Return the points: "
            "a negative number if the defender scores."
        ),
    ),
    "best-discard": (
        "python-bot",
        say(
            "Return the card whose discard leaves the least deadwood. You may not discard the one "
            "that was taken from the discard pile; after a draw from the stock, taken is None."
        ),
    ),
    "bot": (
        "python-bot",
        say(
            "Say whether to take the upcard, which card to discard, and whether to knock. "
            "Win at least {goal} of {deals} deals against the simple bot.",
            goal=WINS_NEEDED,
            deals=DEALS,
        ),
    ),
}
_CARDS = say(
    "A card has a {rank}, from 1 for the ace to 13 for the king, and a {suit}: {suits}.",
    rank=code(".rank"),
    suit=code(".suit"),
    suits=code('"S" "H" "C" "D"'),
)


def unknown(id: str) -> Phrase:
    return say(
        'This copy of the course has no Python task "{id}". Open the assignment in the course '
        "that it was made in.",
        id=id,
    )


def brief(task: Task, assignment: Assignment) -> Child:
    calls = tuple(code(f"{each.name}({', '.join(each.parameters)})") for each in task.functions)
    asks = task.asks or (_BRIEFS[task.id][1] if task.id in _BRIEFS else None)
    words = [rich(say("Write {functions}.", functions=Series(calls))), " ", asks]
    rules = say("This task has other rules: {rules}.", rules=title(PAGAT))
    differ = assignment.length and assignment.rules != PAGAT and task.id in _BRIEFS
    return [
        el("p", words, class_="gin-prompt", data_key="prompt"),
        ui.note(rules) if differ else None,
    ]


def helps(host: Host, task: Task, *, hints: bool) -> Child:
    """Each hint holds the next. No solution is among them."""
    inner = None
    for number, hint in reversed(list(enumerate(task.hints if hints else (), 1))):
        inner = ui.drawer(say("Hint {number}", number=number), el("p", hint), inner)
    chapter = None
    if hints and task.id in _BRIEFS:
        words = say("Examples are in this task's chapter.")
        chapter = book_link(host, words, _BRIEFS[task.id][0]).having(target="_blank")
    start = say("The code that you started from")
    return [
        el("p", rich(_CARDS), " ", chapter, class_="gin-note"),
        inner,
        ui.drawer(start, listing(task.starter.rstrip(), start)),
    ]


def solution(task: Task) -> Child:
    return [ui.note(say("A solution")), listing(task.solution.rstrip(), say("A solution"))]


def on_paper(id: str, assignment: Assignment, *, key: bool) -> Node:
    if id not in TASKS:
        return ui.note(unknown(id))
    task = TASKS[id]
    starter = listing(task.starter.rstrip(), say("The code that you started from"))
    below = solution(task) if key else [ui.note(_CARDS), starter, el("div", class_="gin-room")]
    return el("div", brief(task, assignment), below, class_="gin-on-paper gin-code-task")
