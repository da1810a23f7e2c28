"""The progress page's account of a learner: the next step, skills, mix-ups and chapters."""

from ginlib.course.drills import final_test
from ginlib.course.exercises.files import chapters, ids_in
from ginlib.course.exercises.skills import SKILLS, skills
from ginlib.course.progress import mastery
from ginlib.course.progress.learner import RECENT, TO_CLOSE, Learner
from ginlib.course.python_track.saved import has_passed
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.core.book_links import book_link
from ginlib.present.core.controls import buttons, note
from ginlib.present.core.presenter import Host
from ginlib.present.exercises import results
from ginlib.present.progress import visits
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Node, el

MOST_MIX_UPS = 3
_REVIEW_FROM = 5  # fewer mistakes can wait until the chapters are done


def _chapters() -> dict[str, object]:
    """Titles by page, in the course's order."""
    titles: dict[str, object] = {}
    for skill in SKILLS.values():
        titles.setdefault(skill.page, skill.title)
        if skill.page == "variants":  # the next chapter has exercises, and no skill of its own
            titles["play"] = say("Play")
    titles |= {
        page: page.replace("-", " ").capitalize() for page in chapters() if page not in titles
    }
    return {page: title for page, title in titles.items() if page in chapters()}


def _finished_tests(learner: Learner) -> list[final_test.Paper]:
    return [paper for paper in final_test.papers(learner) if paper.next is None]


def _advice(learner: Learner) -> tuple[Phrase, str, str]:
    """The words, the page and the place on it."""
    due = len(list(mastery.to_review(learner)))
    review = results.TODAY, *results.today_place()
    if found := mastery.open_mix_ups(learner):
        mix_up, _ = found[0]
        words = say("Clear up a mix-up: {title}", title=mix_up.title)
        return words, "drills", f"practise={mix_up.slug}"
    if due >= _REVIEW_FROM:
        return review
    for page, title in _chapters().items():
        if mastery.solved_in(learner, page) < len(ids_in(page)):
            return say("Do the exercises: {chapter}", chapter=title), page, ""
    if due:
        return review
    for skill in skills():
        if not mastery.standing(learner, skill.slug).mastered:
            return say("Practise: {skill}", skill=skill.title), "drills", f"practise={skill.slug}"
    if not _finished_tests(learner):
        return say("Take the final test"), "final-test", ""
    return say("Keep your hand in with a hard drill"), "drills", ""


def next_step(host: Host, learner: Learner) -> Node:
    words, page, place = _advice(learner)
    link = visits.link(host, words, page, place, class_="gin-button gin-main gin-next")
    today = visits.link(host, results.TODAY, *results.today_place(), class_="gin-button gin-next")
    both = buttons(link, None if words == results.TODAY else today)
    return results.section(say("What to do next"), both)


def skills_table(host: Host, learner: Learner) -> Node:
    rows = []
    standings = [mastery.standing(learner, skill.slug) for skill in skills()]
    for skill, standing in zip(skills(), standings, strict=True):
        words = results.standing_words(standing)
        dots = results.dots(results.marks_of(standing.recent), RECENT, words)
        link = visits.link(host, skill.title, "drills", f"practise={skill.slug}")
        badge = el("span", words, class_="gin-badge") if standing.mastered else None
        rows.append(el("li", link, badge or dots))
    mastered = sum(standing.mastered for standing in standings)
    rule = say(
        "To master a skill, get {needed} of its last {recent} questions right at the first try, "
        "with no hint. Tap a skill to practise it.",
        needed=mastery.NEEDED,
        recent=RECENT,
    )
    title = say("Skills mastered: {n} of {all}", n=mastered, all=len(rows))
    blocked = say(
        "A skill is not mastered while one of its mix-ups is open. To close one, get {n} new "
        "questions on it right in a row, in a drill or in a review.",
        n=TO_CLOSE,
    )
    notes = [note(rule), note(blocked) if any(each.mixed_up for each in standings) else None]
    return results.section(title, el("ul", rows, class_="gin-rows"), notes)


def mix_ups(host: Host, learner: Learner) -> Node | None:
    found = mastery.open_mix_ups(learner)[:MOST_MIX_UPS]
    practise = say("Practise just this")
    return results.mix_up_list(
        host,
        found,
        lambda each: visits.link(
            host, practise, "drills", f"practise={each.slug}", class_="gin-button"
        ),
    )


def chapters_table(host: Host, learner: Learner) -> Node:
    counts = [
        (title, page, mastery.solved_in(learner, page), len(ids_in(page)))
        for page, title in _chapters().items()
    ]
    if done := _finished_tests(learner):
        counts.append((say("Final test"), "final-test", done[-1].right, len(done[-1].marked)))
    passed = sum(has_passed(learner, task) for task in TASKS.values())
    counts.append((say("Write the rules in Python"), "python-cards", passed, len(TASKS)))
    rows = [
        el(
            "li",
            book_link(host, title, page),
            el("span", say("{n} of {all}", n=n, all=all), class_="gin-badge" if n == all else None),
        )
        for title, page, n, all in counts
    ]
    return results.section(say("Exercises solved"), el("ul", rows, class_="gin-rows"))
