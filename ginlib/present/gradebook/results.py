"""The gradebook's table of marks, its chart of mistakes, and one pupil's answers."""

from ginlib.course.exercises.skills import SKILLS
from ginlib.course.gradebook import names
from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.grades import Grades, Mistake, Result
from ginlib.course.gradebook.marking import Entry, Mark, MarkCounts
from ginlib.course.gradebook.programs import CLAIM, ProgramMark
from ginlib.course.gradebook.pupils import Pupil
from ginlib.course.gradebook.sheets import LATE
from ginlib.present.classroom.links import projector_link
from ginlib.present.classroom.marked_paper import outcome, totals
from ginlib.present.classroom.parts import new_tab
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises.question_view import diagnosis, headline
from ginlib.present.gradebook import python_view, words
from ginlib.present.gradebook.parts import line, paged, section, table
from ginlib.text import drawing
from ginlib.text.catalogue import Series, say, say_n
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el


def source(entry: Entry) -> Node:
    return ui.note(Series((*[LATE] * entry.late, words.file_name(entry.file)), " "))


def _share(tally: MarkCounts) -> Child:
    if not tally.answered:
        return el("small", say("unanswered")) if tally.questions else None
    left = say_n("{n} unanswered", "{n} unanswered", tally.unanswered)
    unchecked = say_n("{n} unchecked", "{n} unchecked", tally.unchecked)
    return [
        words.share(tally),
        el("small", left) if tally.unanswered else None,
        el("small", unchecked) if tally.unchecked else None,
    ]


def _outcome(mark: ProgramMark) -> Child:
    if mark.report:
        return el("span", mark.word, class_=None if mark.passed else "gin-flag")
    return [el("small", mark.word), el("small", CLAIM) if mark.program.claims_pass else None]


def marks_table(grades: Grades, filling: Filling | None, page: int) -> Node | None:
    menu, shown = paged(grades.results, page, do("page"))
    if not shown:
        return None
    header: list[object] = [
        say("Pupil"),
        say("Right"),
        *(skill.title for skill in words.topics(grades)),
    ]
    header += grades.task_places.values()
    return section(
        say("Marks"),
        menu,
        table(say("Pupils by topic"), header, [_row(grades, each, filling) for each in shown]),
        ui.note(say("Choose a name to see that pupil's answers.")),
    )


def row_of_namesake(pupil: Pupil | None, filling: Filling | None) -> Node | None:
    """A roster may know what tells them apart, such as an address."""
    row = filling.matching.row_of.get(pupil) if filling and pupil else None
    return el("small", names.shown(row.detail)) if row and row.detail else None


def _row(grades: Grades, result: Result, filling: Filling | None) -> list[Child]:
    opens = ui.button(
        result.label, do("pupil", result.entry.key), data_key=f"open {result.entry.key}"
    )
    return [
        [
            opens.having(class_="gin-name"),
            row_of_namesake(result.pupil, filling),
            el("small", LATE) if result.entry.late else None,
            el("small", say("to check"), class_="gin-flag") if result.notes else None,
        ],
        el("strong", _share(result.tally)),
        *(_share(result.tally_of(skill)) for skill in words.topics(grades)),
        *map(_outcome, result.programs),
    ]


def mistakes(host: Host, grades: Grades, opened: str) -> Node:
    """A bar only repeats the words beside it, so the list is its own text alternative."""
    items = []
    for each in grades.mistakes:
        slug, title = each.misconception.slug, each.misconception.title
        bar = el("span", style=f"width:{100 * len(each.pupils) / len(grades.pupils):.0f}%")
        items.append(
            el(
                "li",
                ui.button(title, do("example", slug), aria_expanded=slug == opened).having(
                    class_="gin-name"
                ),
                el("span", words.pupils_with(grades, each)),
                el("div", bar, class_="gin-meter", aria_hidden=True),
                _example(host, each) if slug == opened else None,
                data_mistake=slug,
            )
        )
    if not items:
        return section(say("Common mistakes"), line(say("No answer singles out a known mix-up.")))
    return section(
        say("Common mistakes"),
        el("ol", items, class_="gin-chart"),
        ui.note(
            say(
                "Choose one for an example to project. A wrong answer is counted here only if "
                "just one known mix-up gives it."
            )
        ),
    )


def _example(host: Host, mistake: Mistake) -> Node:
    """It names no pupil, since the class may be looking. The names are folded away."""
    exercise, answer = mistake.example.response.exercise, mistake.example.telling
    assert answer is not None
    project = new_tab(say("Project this"), projector_link(host, exercise, answer))
    pupils = Series(tuple(names.shown(each.name) or each.label for each in mistake.pupils))
    return el(
        "div",
        line(mistake.misconception.explanation),
        line(exercise.prompt, class_="gin-prompt"),
        drawing.figure(exercise.scene()),
        line(say("One pupil answered: {answer}", answer=exercise.wording_of(answer))),
        ui.buttons(project) if host.site_url else None,
        ui.drawer(say("Who made this mistake"), line(pupils)),
        class_="gin-example",
    )


def questions(grades: Grades) -> Node:
    asked: list[Child] = [
        [SKILLS[each.exercise.skill].title, el("small", rich(each.exercise.prompt))]
        for each in grades.papers[grades.paper][0].hand_in.responses
    ]
    rows: list[list[Child]] = []
    for place, about in enumerate([*asked, *grades.assignment.tasks], 1):
        tick = el(
            "input",
            type="checkbox",
            checked=place in grades.dropped,
            disabled=grades.out_of == 1 and place not in grades.dropped,  # one must stay
            data_do=do("drop", place),
            aria_label=say("Drop question {n}", n=place),
        )
        rows.append([[f"{place}. ", about], _share(grades.tally_at(place)), el("label", tick)])
    cards = say("Each pupil has other cards, but the same kind of question at each number.")
    return ui.drawer(
        say("Questions, and dropping a faulty one"),
        ui.note(cards) if grades.assignment.count else None,
        table(say("Questions"), [say("Question"), say("Right"), say("Drop")], rows),
    )


def answers(host: Host, grades: Grades, entry: Entry) -> Child:
    result = grades.result(entry)
    back = ui.button(say("Back to the class"), do("pupil", ""))
    out = entry in grades.left_out
    leave = say("Count this hand-in") if out else say("Leave this hand-in out")
    when = say("Handed in {time}, in {file}.", time=entry.time, file=words.file_name(entry.file))
    notes = [line(each, class_="gin-flag") for each in [*[LATE] * entry.late, *result.notes]]
    title = el("h2", result.label, data_key="pupil")
    history = {"data_back": do("pupil", ""), "data_forward": do("pupil", entry.key)}
    about = [
        el("p", totals(result.tally), " ", words.unchecked(result.tally)),
        ui.note(when),
        notes,
    ]
    return [
        el("div", title, about, class_="gin-section", data_key="about", **history),
        ui.buttons(back, ui.button(leave, do("leave_out", entry.key, not out), data_key="leave")),
        _undo(grades, result),
        [_in_new_tabs(_answer(host, each, grades)) for each in grades.all_marks(entry)],
        [python_view.program(grades, entry, each) for each in grades.all_programs(entry)],
        ui.buttons(back),
    ]


def _undo(grades: Grades, result: Result) -> Child:
    entries = result.pupil.entries if result.pupil else []
    uploads = {each.claim: each for each in entries if each.claim in grades.book.whose}
    ask = say("Ask again whose work this is")
    who = ui.button(say("Ask again who is who"), do("ask_again", result.entry.key))
    return [
        [
            [ui.note(words.origin(each)), ui.aside(ui.button(ask, do("whose", each.key, "")))]
            for each in uploads.values()
        ],
        ui.aside(who) if any(each.decided.parts for each in entries) else None,
    ]


def _in_new_tabs(node: Node) -> Node:
    """Following a link in this tab would lose the gradebook."""
    if node.tag == "a":
        return node.having(target="_blank")
    children = (each if isinstance(each, str) else _in_new_tabs(each) for each in node.children)
    return node._replace(children=tuple(children))


def _answer(host: Host, mark: Mark, grades: Grades) -> Node:
    response = mark.response
    exercise, place = response.exercise, response.place
    if place in grades.dropped:
        title = el("strong", say("Question {n}: dropped", n=place))
    elif mark.right is None:
        title = el("strong", outcome(mark))
    else:
        title = headline(outcome(mark), "right" if mark.right else "wrong")
    attempts = []
    for number, attempt in enumerate(response.attempts, 1):
        verdict, answer = exercise.check(attempt), exercise.wording_of(attempt)
        given = say("Attempt {n}: {answer}", n=number, answer=answer)
        why = [rich(verdict.reason or say("That is right.")), " ", diagnosis(host, verdict)]
        plain = verdict.right and len(response.attempts) == 1  # the title has said it
        attempts.append(el("div", line(given), None if plain else el("p", why, class_="gin-note")))
    solution = say("A right answer: {answer}", answer=exercise.wording_of(exercise.solution))
    hints = say_n("{n} hint was seen.", "{n} hints were seen.", response.hints)
    return el(
        "div",
        el("h3", title),
        line(exercise.prompt),
        drawing.figure(exercise.scene()),
        attempts,
        None if mark.right else line(solution),
        ui.note(hints) if response.hints else None,
        class_="gin-example",
    )
