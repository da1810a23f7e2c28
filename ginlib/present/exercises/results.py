"""What the drill, the final test and the progress page all show of how a learner is doing."""

from collections.abc import Callable, Iterable, Sequence

from ginlib.course.exercises.skills import keeps_pagat
from ginlib.course.misconceptions.catalogue import Misconception
from ginlib.course.progress.mastery import Standing
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host
from ginlib.rules.presets import PAGAT
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say
from ginlib.text.content import has_page
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

TODAY = say("Today's review")


def dots(marks: Sequence[str], length: int, label: Phrase) -> Node:
    """One dot a question. A mark is right, wrong or done; shapes tell them apart, not colour."""
    padded = [*marks, *["open"] * (length - len(marks))]
    shown = [el("i", class_=f"gin-dot gin-dot-{mark}") for mark in padded]
    return el("span", shown, class_="gin-dots", role="img", aria_label=label)


def marks_of(results: Sequence[bool]) -> list[str]:
    return ["right" if right else "wrong" for right in results]


def section(title: Phrase, *children: Child) -> Node:
    return el("div", el("p", title, class_="gin-section-title"), children, class_="gin-section")


def mix_up_list(
    host: Host,
    found: Sequence[tuple[Misconception, int]],
    action: Callable[[Misconception], Child] = lambda _: None,
) -> Node | None:
    items = [
        el(
            "li",
            el("p", el("strong", book_link(host, each.title, each.page, each.label))),
            el("p", rich(each.explanation)),
            action(each),
        )
        for each, _ in found
    ]
    return section(say("Likely mix-ups"), el("ul", items, class_="gin-mix-ups")) if items else None


def today_place() -> tuple[str, str]:
    """The page and the place on it. A course from before that page has the round in its drills."""
    return ("today", "") if has_page("today") else ("drills", "practise=review")


def kept_rules(skills: Iterable[str], chosen: Rules) -> Phrase | None:
    if chosen == PAGAT or not any(map(keeps_pagat, skills)):
        return None
    return say("Questions whose answers were measured in play keep Pagat's rules.")


def standing_words(standing: Standing) -> Phrase:
    if standing.mastered:
        return say("Mastered")
    if not standing.recent:
        return say("Not tried yet")
    return say("Recent answers: {n} of {all} right", n=standing.right, all=len(standing.recent))
