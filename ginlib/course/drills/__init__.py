"""Questions made from a seed: the same on every Python, and as many as anybody wants."""

import json
from functools import cache
from itertools import cycle, islice
from zlib import crc32

from ginlib.course.dealing.chance import Chance
from ginlib.course.dealing.dealer import Dealer, Misdeal
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.question import kind_named, kind_names
from ginlib.course.exercises.skills import kinds_of
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

ROUND = 10  # questions in a drill
_TRIES = 200


@cache
def plan(skill: str) -> tuple[tuple[str, str | None], ...]:
    """A round, as kinds and the misconceptions that they aim at.

    Every misconception of the skill gets a question and every kind a turn. The others are plain,
    or a trap's answer could be guessed. They alternate, so any first few make a fair mix.
    """
    if not (kinds := kinds_of(skill)):
        raise Unreadable(say('No kind of question tests the skill "{skill}".', skill=skill))
    aimed: dict[str, str] = {}
    for trap in dict.fromkeys(trap for kind in kinds for trap in kind_named(kind).traps):
        able = [kind for kind in kinds if trap in kind_named(kind).traps]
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
    kind, trap = plan(skill)[place % len(plan(skill))]
    return generate_kind(f"{seed}/{place}", kind, level, rules, trap=trap)


def drill_question(
    seed: int | str, skill: str, level: int, rules: Rules | str, number: int
) -> Exercise:
    """Question `number` of an endless drill. Each round has the whole plan, in a new order."""
    length = len(plan(skill))
    rounds, step = divmod(number, length)
    place = Chance(seed, skill, rounds).shuffled(range(length))[step]
    return generate(seed, skill, level, rules, place=rounds * length + place)


def focused_question(
    seed: int | str, slug: str, level: int, rules: Rules | str, number: int
) -> Exercise:
    """Question `number` of a drill on one misconception. Most aim at it; some only look so."""
    kinds = [kind for kind in kind_names() if slug in kind_named(kind).traps]
    if not kinds:
        raise Unreadable(say("There is no drill on just that. Choose a skill."))
    plain = number and Chance(seed, slug, number).one_in(3)
    kind = kinds[number % len(kinds)]
    return generate_kind(f"{seed}/{number}", kind, level, rules, trap=None if plain else slug)


def generate_kind(
    seed: int | str, kind: str, level: int, rules: Rules | str = "pagat", *, trap: str | None = None
) -> Exercise:
    """A question on which `trap` gives a wrong answer that no other misconception gives.

    Under rules where it can do no harm, such as a layoff after gin where that is allowed, the
    question is a plain one.
    """
    check_level(level)
    rules, chance = rules_of(rules), Chance(seed, kind, level)
    for aim in dict.fromkeys([trap, None]):
        for _ in range(_TRIES):
            exercise = _deal(chance, kind, level, rules, aim)
            if exercise and (aim is None or singles_out(exercise, aim)):
                return exercise
    raise Unreadable(
        say('No question of the kind "{kind}" can be asked under these rules.', kind=kind)
    )


def check_level(level: int) -> None:
    if type(level) is not int or level not in LEVELS:
        raise Unreadable(say("The level must be 1, 2 or 3."))


def singles_out(exercise: Exercise, slug: str) -> bool:
    """Whether whoever holds this misconception answers wrongly, in a way that shows which it is."""
    answers = exercise.misled_answers(slug)
    return bool(answers) and all(len(exercise.check(each).suspects) == 1 for each in answers)


def _deal(chance: Chance, kind: str, level: int, rules: Rules, trap: str | None) -> Exercise | None:
    question = kind_named(kind)
    try:
        dealer = Dealer(chance, level, rules, trap, question.needs_upcard)
        fields = {"kind": kind, "level": level, "rules": rules, "first_upcard": dealer.first_upcard}
        fields |= question.deal(dealer)
        return Exercise({"id": _id(fields), **fields})
    except (Misdeal, GinError):
        return None


def _id(fields: dict[str, object]) -> str:
    """Made from the question, so that an id never means two things."""
    text = json.dumps(fields, default=str, sort_keys=True).encode()
    return f"drill-{fields['kind']}-{crc32(text):08x}{crc32(text[::-1]):08x}"
