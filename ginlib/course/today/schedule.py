"""On which day a mistake is due again, by FSRS."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler

from ginlib.course.progress.mistakes import Attempt, Mistake

LONGEST = 365  # days between two reviews

_DAY = timedelta(days=1)
# Without fuzzing, every tab and device works out the same day.
_FSRS = Scheduler(
    learning_steps=[_DAY], relearning_steps=[_DAY], maximum_interval=LONGEST, enable_fuzzing=False
)


def due_day(mistake: Mistake, today: int) -> int:
    """A new miss is due at once. Nothing is asked twice in a day."""
    last = mistake.attempts[-1]
    if last.day > today:  # one of the clocks was wrong, and to wait for that day could take years
        due = today
    elif last.right or last.in_today:
        due = last.day + _interval(_spaced(mistake.attempts))
    else:
        due = last.day
    return max(due, today + 1) if mistake.was_asked_on(today) else due


def _spaced(attempts: Sequence[Attempt]) -> tuple[tuple[int, bool], ...]:
    """Each one's days since the one before, which a wrong clock cannot make absurd."""
    return tuple(
        (min(max(each.day - before.day, 0), LONGEST), each.right)
        for before, each in zip([attempts[0], *attempts], attempts, strict=False)
    )


@lru_cache(4096)  # most mistakes have one of a few histories
def _interval(history: tuple[tuple[int, bool], ...]) -> int:
    moment = datetime(1970, 1, 1, tzinfo=UTC)
    card = Card(card_id=0, due=moment)
    for days, right in history:
        moment += days * _DAY
        card, _ = _FSRS.review_card(card, Rating.Good if right else Rating.Again, moment)
    return (card.due - moment).days
