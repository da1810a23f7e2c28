"""What the course teaches, in its order. Each kind of question names the skill that it tests."""

from dataclasses import dataclass
from functools import cache

from ginlib.course.exercises.question import kind_named, kind_names
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable, excerpt


@dataclass(frozen=True)
class Skill:
    slug: str  # stored in progress and assignments, so it never changes
    title: Phrase
    page: str  # the chapter that teaches it


SKILLS = {
    skill.slug: skill
    for skill in (
        Skill("cards", say("Cards and values"), "index"),
        Skill("melds", say("Melds"), "melds"),
        Skill("deadwood", say("Deadwood"), "deadwood"),
        Skill("turn", say("A turn"), "a-turn"),
        Skill("knock", say("Knock or gin"), "knock-or-gin"),
        Skill("layoffs", say("Layoffs"), "layoffs"),
        Skill("scoring", say("Scoring a deal"), "layoffs"),
        Skill("game", say("Scoring a game"), "scoring"),
        Skill("variants", say("Variants"), "variants"),
        Skill("odds", say("Odds"), "odds"),
        Skill("strategy", say("Strategy"), "strategy"),
        Skill("reading", say("Reading the other hand"), "reading"),
        Skill("puzzles", say("Positions from play"), "strategy"),
        Skill("ending", say("The end of the deal, and the score"), "ending"),
    )
}


def kinds_of(skill: str) -> tuple[str, ...]:
    if not isinstance(skill, str) or skill not in SKILLS:
        raise Unreadable(
            say(
                'There is no skill called "{typed}". Choose one of: {known}.',
                typed=excerpt(skill),
                known=Series(tuple(SKILLS)),
            )
        )
    return _kinds_of(skill)


@cache
def _kinds_of(skill: str) -> tuple[str, ...]:
    return tuple(name for name in kind_names() if kind_named(name).skill == skill)


def keeps_pagat(skill: str) -> bool:
    """Whether some of its questions are dealt under Pagat's rules, whichever are asked for."""
    return any(kind_named(kind).measured for kind in kinds_of(skill))


def skills() -> list[Skill]:
    """Those that some kind of question tests."""
    return [skill for skill in SKILLS.values() if kinds_of(skill.slug)]
