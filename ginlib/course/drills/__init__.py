"""Questions made from a seed: the same on every Python, and as many as anybody wants."""

import json
from itertools import cycle, islice
from zlib import crc32

from ginlib.course.dealing.chance import Chance
from ginlib.course.dealing.dealer import Dealer, Misdeal
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.question import kind_named
from ginlib.course.exercises.skills import kinds_of
from ginlib.course.kinds.proved_move import ProvedMove
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, misconception_named
from ginlib.rules.fields import VERSION_1
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules, Unreadable

ROUND = 10  # questions in a drill
_TRIES = 200

# What a round of each skill aims at. Every assignment link deals from this, so it never changes:
# a later misconception is diagnosed everywhere, and has a drill of its own.
_AIMS = {
    "cards": ("court-values", "ace-as-11", "counting-cards"),
    "melds": ("ace-high", "colour-for-suit", "gap-in-run", "pair-as-meld"),
    "deadwood": (
        *("longest-meld-first", "pair-as-meld", "ace-high", "card-used-twice"),
        *("court-values", "ace-as-11", "counting-cards"),
    ),
    "turn": ("returning-upcard", "colour-for-suit"),
    "knock": ("ten-too-many", "counting-before-discard", "counting-cards", "ace-as-11"),
    "layoffs": ("layoff-missed", "chain-missed", "layoff-on-gin", "layoff-on-deadwood"),
    "scoring": (
        *("knocker-lays-off", "layoff-missed", "layoff-on-gin"),
        *("tie-to-knocker", "bonus-forgotten", "other-bonus"),
    ),
    "game": ("boxes-to-target",),
    "odds": ("dead-outs", "stock-for-unseen"),
}
_AIMED_AT = {slug: MISCONCEPTIONS[slug] for aims in _AIMS.values() for slug in aims}


def plan(skill: str) -> tuple[tuple[str, str | None], ...]:
    """A round, as kinds and the misconceptions that they aim at.

    Each of the skill's aims gets a question and every kind a turn. The others are plain,
    or a trap's answer could be guessed. They alternate, so any first few make a fair mix.
    """
    if not (kinds := kinds_of(skill)):
        raise Unreadable(say('No kind of question tests the skill "{skill}".', skill=skill))
    aimed: dict[str, str] = {}
    for trap in _AIMS.get(skill, ()):
        able = [kind for kind in kinds if kind in MISCONCEPTIONS[trap].kinds]
        aimed[trap] = min(able, key=list(aimed.values()).count)
    traps: list[tuple[str, str | None]] = [(kind, trap) for trap, kind in aimed.items()]
    least_used = sorted(kinds, key=list(aimed.values()).count)
    plain = [(kind, None) for kind in islice(cycle(least_used), max(0, ROUND - len(traps)))]
    return tuple(
        group[place] for place in range(ROUND) for group in (traps, plain) if place < len(group)
    )


def generate(
    seed: int | str, skill: str, level: int, rules: Rules | str = "pagat", *, place: int = 0
) -> Exercise:
    """Question number `place` of a skill. The place sets its kind and its trap, and the seed
    only its cards, so pupils with different seeds get questions that are equally hard.
    """
    places = plan(skill)
    kind, trap = places[_counted(place) % len(places)]
    if skill == ProvedMove.skill:  # from a stock, in an order that repeats none
        check_level(level)
        rules_of(rules)
        return _made({"kind": kind, "level": level, **ProvedMove.at_place(seed, level, place)})
    return generate_kind(f"{seed}/{place}", kind, level, rules, trap=trap)


def drill_question(
    seed: int | str, skill: str, level: int, rules: Rules | str, number: int
) -> Exercise:
    """Question `number` of an endless drill. Each round has the whole plan, in a new order."""
    length = len(plan(skill))
    rounds, step = divmod(_counted(number), length)
    place = Chance(seed, skill, rounds).shuffled(range(length))[step]
    return generate(seed, skill, level, rules, place=rounds * length + place)


def focused_question(
    seed: int | str, slug: str, level: int, rules: Rules | str, number: int
) -> Exercise:
    """Question `number` of a drill on one misconception. Most aim at it; some only look so."""
    drilled = misconception_named(slug)
    plain = _counted(number) and Chance(seed, slug, number).one_in(3)
    kind, rules = drilled.kinds[number % len(drilled.kinds)], drilled.drill_rules(rules_of(rules))
    return generate_kind(f"{seed}/{number}", kind, level, rules, trap=None if plain else slug)


def generate_kind(
    seed: int | str, kind: str, level: int, rules: Rules | str = "pagat", *, trap: str | None = None
) -> Exercise:
    """A question on which `trap` gives a wrong answer that no other misconception gives.

    Under rules where it can do no harm, such as a layoff after gin where that is allowed, the
    question is a plain one.
    """
    check_level(level)
    kind_named(str(kind))  # refused now, since a failed deal is only tried again
    rules, chance = rules_of(rules), Chance(seed, kind, level)
    for aim in dict.fromkeys([trap, None]):
        for _ in range(_TRIES):
            exercise = _deal(chance, kind, level, rules, aim)
            if exercise and (aim is None or _tests(exercise, aim)):
                return exercise
    raise Unreadable(
        say('No question of the kind "{kind}" can be asked under these rules.', kind=kind)
    )


def check_level(level: int) -> None:
    if type(level) is not int or level not in LEVELS:
        raise Unreadable(say("The level must be 1, 2 or 3."))


def _counted(number: int) -> int:
    if not isinstance(number, int):
        raise Unreadable(say("A question's number must be a whole number."))
    return number


def _tests(exercise: Exercise, slug: str) -> bool:
    return singles_out(exercise, slug) or MISCONCEPTIONS[slug].is_reversed_in(exercise.question)


def singles_out(exercise: Exercise, slug: str) -> bool:
    """Whether whoever holds this misconception answers wrongly, in a way that shows which it is."""
    answers = exercise.misled_answers(slug)
    if slug in _AIMED_AT:
        return bool(answers) and all(_fitting(exercise, each) == 1 for each in answers)
    named = [exercise.check(each).misconception for each in answers]
    return bool(named) and all(each is MISCONCEPTIONS[slug] for each in named)


def _fitting(exercise: Exercise, answer: Answer) -> int:
    """How many of the rounds' aims give this answer.

    The diagnosis is not asked: each time that it improved, a seed would deal other cards.
    """
    question = exercise.question
    return sum(
        any(question.accepts(answer, form) for form in each.forms(question))
        for each in _AIMED_AT.values()
    )


def _deal(chance: Chance, kind: str, level: int, rules: Rules, trap: str | None) -> Exercise | None:
    question, aim = kind_named(kind), misconception_named(trap) if trap else None
    try:
        dealer = Dealer(chance, level, rules, aim, question.needs_upcard)
        fields = {"kind": kind, "level": level, "rules": rules, "first_upcard": dealer.first_upcard}
        return _made({**fields, **question.deal(dealer)})
    except (Misdeal, Unreadable, AgainstTheRules):
        return None


def _made(fields: dict[str, object]) -> Exercise:
    return Exercise({"id": _id(fields), **fields})


def _id(fields: dict[str, object]) -> str:
    """Made from the question, so that an id never means two things."""
    text = json.dumps(fields, default=_as_text, sort_keys=True).encode()
    return f"drill-{fields['kind']}-{crc32(text):08x}{crc32(text[::-1]):08x}"


def _as_text(value: object) -> str:
    """A later field of `Rules` is left out while it has its default, or every id would change."""
    if not isinstance(value, Rules):
        return str(value)
    names = dict.fromkeys([*VERSION_1, *value.values()])
    return f"Rules({', '.join(f'{name}={getattr(value, name)!r}' for name in names)})"
