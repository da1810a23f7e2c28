"""Every misconception by its slug. A class with a slug in one of these modules is listed."""

from ginlib.course.misconceptions import deadwood, layoffs, melds, odds, scoring, turn
from ginlib.course.misconceptions.misconception import Misconception
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import Unreadable, excerpt

__all__ = ["MISCONCEPTIONS", "Misconception", "misconception_named"]

MISCONCEPTIONS: dict[str, Misconception] = {
    each.slug: each()
    for module in (melds, deadwood, turn, layoffs, scoring, odds)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Misconception) and hasattr(each, "slug")
}


def misconception_named(slug: str) -> Misconception:
    if not isinstance(slug, str) or slug not in MISCONCEPTIONS:
        raise Unreadable(
            say(
                'There is no mix-up called "{typed}". Choose one of: {known}.',
                typed=excerpt(slug),
                known=Series(tuple(MISCONCEPTIONS)),
            )
        )
    return MISCONCEPTIONS[slug]
