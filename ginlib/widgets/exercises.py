"""Questions: a chapter's exercise, the drills and the final test."""

from typing import Any

from ginlib.rules.rule_set import Rules
from ginlib.widgets.base import Widget


class Exercise(Widget):
    """One of the book's exercises, by its id. Every attempt and hint is saved at once."""

    def __init__(self, id: str, **options: Any) -> None:
        super().__init__("exercise", {"id": id}, **options)

    def __repr__(self) -> str:
        return f"Exercise({self._props['id']!r})"


class Drill(Widget):
    """Endless practice, and the review of mistakes.

    `skill` offers that one alone. `level` is 1, 2 or 3. With a `seed`, the rounds are repeatable.
    """

    def __init__(
        self,
        skill: str | None = None,
        *,
        level: int = 1,
        rules: Rules | str = "pagat",
        seed: int | str | None = None,
        **options: Any,
    ) -> None:
        props = {"skill": skill, "level": level, "rules": rules, "seed": seed}
        super().__init__("drill", props, **options)


class FinalTest(Widget):
    """Questions on every skill, marked at the end."""

    def __init__(self, **options: Any) -> None:
        super().__init__("final-test", {}, **options)
