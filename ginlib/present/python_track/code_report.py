"""What a check of a pupil's code found, in words and cards."""

from ginlib.course.python_track.cases import are_cards, typed
from ginlib.course.python_track.functions import SCORE, Function
from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.tasks import DEALS, WINS_NEEDED, Task
from ginlib.present.core import controls as ui
from ginlib.present.exercises.question_view import headline
from ginlib.rules.cards import Card, Cards
from ginlib.rules.showdown import showdown
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child, Node, el

_TYPES: dict[type, Phrase] = {
    bool: say("True or False"),
    int: say("a number"),
    str: say("text in quotes"),
    Card: say("one card"),
    list: say("a list"),
}
_INDENTATION = say(
    "Lines that belong together must start at the same place. After a line that ends in a colon, "
    "go in by four more spaces."
)
_SPELLING = say("Compare that line with the chapter's example, letter by letter.")
_ADVICE = {
    "IndentationError": _INDENTATION,
    "TabError": _INDENTATION,
    "SyntaxError": say(
        "Look at that line and the one before it. Is a colon, a bracket or a quote missing? "
        "Words such as def, if and return have no capitals. To compare, write ==."
    ),
    "ImportError": _SPELLING,
    "ModuleNotFoundError": _SPELLING,
    "NameError": say("Check the spelling and the capitals. Is that name defined or imported?"),
    "UnboundLocalError": say("Give that variable a value before the line that uses it."),
    "AttributeError": say(
        "A card has .rank and .suit, which cannot be changed. A list of cards has neither."
    ),
    "IndexError": say(
        "Places in a list count from 0, and this list may be shorter than you think."
    ),
    "TypeError": say(
        "Print each value in that line. Is it a card, a list, a number or None? "
        "A card is not a number, but its .rank is."
    ),
    "RecursionError": say("The function calls itself for ever. Each call needs a smaller hand."),
    "SystemExit": say("To leave a function, use return."),
}
LOOP_ADVICE = say("If it was taking long, look for a while loop whose condition never turns false.")


def code(text: object) -> Node:
    return el("code", str(text))


def listing(text: str, label: Phrase) -> Node:
    return el("pre", text, tabindex=0, role="group", aria_label=label, class_="gin-listing")


def _function(task: Task, report: Report) -> Function:
    return next((f for f in task.functions if f.name == report.function), task.functions[0])


def verdict(task: Task, report: Report) -> list[object]:
    """The lines of the status, under a headline like an exercise's."""
    lines = _findings(task, report)
    if report.verdict is Finding.PASSED:
        return [headline(say("Passed."), "right"), *lines]
    if report.verdict is Finding.INTERRUPTED:
        return lines
    return [headline(say("Not yet."), "wrong"), *lines]


def _findings(task: Task, report: Report) -> list[object]:
    function = _function(task, report)
    name = code(function.name)
    match report.verdict:
        case Finding.PASSED | Finding.OUTPLAYED if task.plays:
            return _duel(report)
        case Finding.PASSED if task.own_check:
            return [
                say_n(
                    "{name} is right in {n} case.",
                    "{name} is right in all {n} cases.",
                    len(function.cases),
                    name=name,
                )
            ]
        case Finding.PASSED:
            tried = len(function.cases)
            return [
                say_n(
                    "{name} agrees with the library in {n} case.",
                    "{name} agrees with the library in all {n} cases.",
                    tried,
                    name=name,
                )
            ]
        case Finding.MISSING:
            first = code(f"def {function.name}({', '.join(function.parameters)}):")
            return [say("The check needs a function that begins with {line}", line=first)]
        case Finding.SYNTAX:
            curly = say('Your keyboard made curly quotes. Python needs straight ones, like " ".')
            advice = curly if set(report.source) & set("“”„‘’") else _ADVICE.get(report.kind)
            return [say("Python cannot read your code."), *_error(report), advice]
        case Finding.RAISED:
            opening = say("Your code stopped with an error.")
            return [opening, *_error(report), _ADVICE.get(report.kind)]
        case Finding.INTERRUPTED:
            return [say("You stopped the check."), _line(report), LOOP_ADVICE]
        case Finding.NONE:
            return [
                say("{name} returned nothing, which Python calls None.", name=name),
                say("Printing an answer only shows it. Use return to hand it back.")
                if report.printed
                else say("Every way through the function must end at a return with a value."),
            ]
        case Finding.TYPE:
            return [
                say(
                    "{name} must return {wanted}. It returned {got}, of type {kind}.",
                    name=name,
                    wanted=_TYPES[function.returns],
                    got=code(report.got),
                    kind=code(report.kind),
                )
            ]
    return [
        say("For the case below, {name} returned {got}.", name=name, got=_returned(report)),
        function.why(*report.case or ()),
    ]


def for_the_teacher(task: Task, report: Report) -> list[object]:
    """The same findings, with no advice, to a reader who did not write the code."""
    match report.verdict:
        case Finding.SLOW:
            return [say("It ran out of time. It may have a loop that never ends.")]
        case Finding.BROKEN:
            return [say("It gave nothing that can be read as its answers.")]
        case Finding.SYNTAX:
            return [say("Python cannot read it."), *_error(report)]
        case Finding.RAISED:
            return [say("It stopped with an error."), *_error(report)]
        case Finding.NONE:
            return _findings(task, report)[:1]
    if report.deals:
        return [say("The goal was to win {goal} deals.", goal=WINS_NEEDED), _duel(report)[1]]
    return _findings(task, report)


def _line(report: Report) -> Phrase | None:
    if not report.line:
        return None
    return say("Line {number}: {code}", number=report.line, code=code(report.source))


def _error(report: Report) -> list[Phrase | None]:
    said = say("Python says: {message}", message=code(f"{report.kind}: {report.got}"))
    return [_line(report), said]


def _duel(report: Report) -> list[object]:
    won, lost, void, scored, conceded = report.deals
    goal = (
        say("The goal was to win {goal} deals.", goal=WINS_NEEDED)
        if report.verdict is Finding.PASSED
        else say("Your bot keeps the rules, but must win {goal} deals.", goal=WINS_NEEDED)
    )
    return [
        goal,
        say(
            "Of {deals} deals against {simple}: won {won}, lost {lost}, void {void}.",
            deals=DEALS,
            simple=code("simple"),
            won=won,
            lost=lost,
            void=void,
        ),
        say("Points: {scored} for your bot, {conceded} against.", scored=scored, conceded=conceded),
    ]


def _returned(report: Report) -> object:
    if report.kind == Cards.__name__ and report.verdict is Finding.WRONG:
        return [Card(each) for each in report.got.split()]
    return Card(report.got) if report.kind == Card.__name__ else code(report.got)


def evidence(task: Task, report: Report) -> Child:
    """The failing case drawn, with expected and actual; and whatever the code printed."""
    function = _function(task, report)
    printed = say("Your code printed")
    return [
        failing_case(task, report, say("Your answer")),
        el("div", ui.note(printed), listing(report.printed.rstrip(), printed))
        if report.printed.strip()
        else None,
        None
        if report.case is None
        else ui.drawer(
            say("Try this case yourself"),
            ui.note(say("Put these lines under your function, with no spaces before them.")),
            listing(as_python(function, report), say("The failing call")),
        ),
    ]


def failing_case(task: Task, report: Report, theirs: Phrase) -> Node | None:
    """`theirs` is the label of what the code returned."""
    if (case := report.case) is None:
        return None
    function = _function(task, report)
    shown: list[Node | None]
    if function is SCORE:  # twenty cards are only readable as melds
        result = showdown(*case)
        shown = [drawing.groups(result.knocker.groups()), drawing.groups(result.defender_groups())]
    else:
        shown = [_drawn(argument) for argument in case]
    arguments = [
        [ui.heading(code(name)), cards] if cards else ui.heading(code(f"{name} = {typed(value)}"))
        for name, value, cards in zip(function.parameters, case, shown, strict=True)
    ]
    right = function.answers(*case)
    answers = tuple(a if isinstance(a, Card) or are_cards(a) else code(repr(a)) for a in right)
    expected = say("Expected") if len(answers) == 1 else say("Expected one of")
    between = " / " if function.returns is list else " "
    compared: list[tuple[Phrase, object]] = [(expected, Series(answers, between))]
    if report.verdict in (Finding.WRONG, Finding.NONE, Finding.TYPE):
        compared.append((theirs, _returned(report)))
    pairs = [el("div", el("dt", name), el("dd", drawing.rich(value))) for name, value in compared]
    return ui.baize(arguments, el("dl", pairs, class_="gin-compared"))


def _drawn(argument: object) -> Node | None:
    cards = Cards([argument]) if isinstance(argument, Card) else argument
    return drawing.row(cards) if isinstance(cards, Cards) and cards else None


def as_python(function: Function, report: Report) -> str:
    arguments = ", ".join(map(typed, report.case or ()))
    needed = ", ".join(name for name in ("Card", "make_hand") if f"{name}(" in arguments)
    imports = f"from ginlib.course.toolbox import {needed}\n" if needed else ""
    return f"{imports}print({function.name}({arguments}))"


def help_with(task: Task, *, passed: bool) -> Node:
    """Each hint holds the next, and the last holds a solution. A pass needs no hints."""
    label = say("Show a solution")
    inner = ui.drawer(label, listing(task.solution.rstrip(), say("A solution")))
    for number, hint in reversed(list(enumerate(() if passed else task.hints, 1))):
        inner = ui.drawer(say("Hint {number}", number=number), el("p", hint), inner)
    return inner
