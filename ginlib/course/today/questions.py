"""What is asked about a missed exercise: the same question, or for a mix-up a new hand."""

from collections.abc import Container, Iterator
from contextlib import suppress

from ginlib.course import drills
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, Misconception
from ginlib.course.progress.mastery import asked_in
from ginlib.course.progress.mistakes import MIX_UP, Mistake
from ginlib.rules.presets import PAGAT
from ginlib.text.errors import GinError

_TRIES = 4


def question_on(mistake: Mistake, day: int, met: Container[str]) -> Exercise | None:
    """It is the same all day, and in every tab. `None` if this edition cannot ask it."""
    if not mistake.missed:
        return None
    missed = asked_in(mistake.missed)
    if not (mix_up := mix_up_in(mistake)):
        return missed
    reviews = {each.day for each in mistake.attempts if each.in_today} - {day}
    hands = _new_hands(mix_up, missed, f"{mistake.missed['id']}/{len(reviews)}")
    return next((each for each in hands if each.id not in met), missed)


def mix_up_in(mistake: Mistake) -> Misconception | None:
    slug = mistake.name.removeprefix(MIX_UP)
    return MISCONCEPTIONS.get(slug) if slug != mistake.name else None


def _new_hands(mix_up: Misconception, missed: Exercise | None, seed: str) -> Iterator[Exercise]:
    """That tempt it, and are as like the missed question as may be."""
    level, own_rules = (missed.level or 1, missed.rules) if missed else (1, PAGAT)
    own_kind = [missed.kind] if missed and missed.kind in mix_up.kinds else []
    for rules in dict.fromkeys(map(mix_up.drill_rules, (own_rules, PAGAT))):
        for kind in dict.fromkeys([*own_kind, *mix_up.kinds]):
            for number in range(_TRIES):
                hand = None
                with suppress(GinError):
                    hand = drills.generate_kind(
                        f"{seed}/{number}", kind, level, rules, trap=mix_up.slug
                    )
                if not hand:
                    break
                if hand.misled_answers(mix_up.slug):
                    yield hand
                elif not mix_up.is_reversed_in(hand.question):
                    break  # under these rules it does no harm
