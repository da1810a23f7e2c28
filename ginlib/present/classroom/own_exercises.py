"""A teacher's own exercises, until they are in an assignment: which there are, and their rules."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ginlib.course.classroom import saved
from ginlib.course.classroom.assignment import MOST_OWN, check_own
from ginlib.course.classroom.saved import FORM, OWN, REMOVED, SetWorkForm
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import BadField
from ginlib.present.classroom.own_exercise_form import LABELS
from ginlib.rules.presets import title
from ginlib.rules.rule_set import Rules
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError


def _is_bound_to_its_rules(exercise: Exercise) -> bool:
    """They are its answer, or its answer was measured under them."""
    return exercise.kind == "which-rules" or exercise.question.measured


class OwnExercises:
    """Each is stored as it was written. Those that follow take the form's rules when they are read,
    so passing through other rules on the way loses nothing."""

    def __init__(self, store: Store, forms: Saved[SetWorkForm]) -> None:
        self.drafted, self._forms = saved.drafted(store), forms

    @property
    def _form(self) -> SetWorkForm:
        return self._forms.get(FORM) or SetWorkForm()

    def _written(self) -> tuple[Exercise, ...]:
        return self.drafted.get(OWN) or ()

    def removed(self) -> tuple[Exercise, ...]:
        return self.drafted.get(REMOVED + OWN) or ()

    def follows(self, exercise: Exercise) -> bool:
        return exercise.id in self._form.following

    def _ruled(self) -> list[tuple[Exercise, Phrase | None]]:
        form = self._form
        return [
            _under(each, form.choices.rules) if each.id in form.following else (each, None)
            for each in self._written()
        ]

    def all(self, *more: Exercise) -> tuple[Exercise, ...]:
        return _merged([each for each, _ in self._ruled()], more)

    def other_rules(self) -> list[Phrase]:
        """A line for each exercise whose rules are not the assignment's."""
        rules, lines = self._form.choices.rules, []
        for n, (each, cause) in enumerate(self._ruled(), 1):
            if cause:
                lines.append(
                    say(
                        "Your exercise {n} cannot be asked under these rules, so it keeps its own: "
                        "{rules}. {cause} It is under “Your own exercises”.",
                        n=n,
                        rules=title(each.rules),
                        cause=cause,
                    )
                )
            elif each.rules != rules:
                named = title(each.rules)
                lines.append(say("Your exercise {n} has its own rules: {rules}.", n=n, rules=named))
        return lines

    def add(self, exercises: Sequence[Exercise], following: Collection[str]) -> None:
        check_own(own := _merged(self._written(), exercises), self._form.choices.rules)
        self.drafted.put(OWN, own)
        kept = {each.id for each in (*own, *self.removed())} - {each.id for each in exercises}
        free = (each.id for each in exercises if not _is_bound_to_its_rules(each))
        ids = [id for id in self._form.following if id in kept]
        ids += [id for id in free if id in following]
        self._forms.put(FORM, replace(self._form, following=tuple(ids)))

    def remove(self, ids: Collection[str]) -> bool:
        """They can be put back. False if there was none."""
        if not (gone := [each for each in self._written() if each.id in ids]):
            return False
        earlier = (each for each in self.removed() if each.id not in ids)
        self.drafted.put(REMOVED + OWN, (*gone, *earlier)[:MOST_OWN])
        self.drafted.put(OWN, tuple(each for each in self._written() if each.id not in ids))
        return True

    def restore(self, id: str) -> None:
        self.add([each for each in self.removed() if each.id == id], self._form.following)
        self.drafted.put(REMOVED + OWN, tuple(each for each in self.removed() if each.id != id))

    def clear(self) -> None:
        self.drafted.remove(OWN)


def _merged(own: Iterable[Exercise], more: Iterable[Exercise]) -> tuple[Exercise, ...]:
    """One with a known id takes the other's place, so a corrected file can be opened again."""
    return tuple({each.id: each for each in (*own, *more)}.values())


@lru_cache(4 * MOST_OWN)  # the form is redrawn at every key
def _under(exercise: Exercise, rules: Rules) -> tuple[Exercise, Phrase | None]:
    """The exercise under these rules; or as it is, and why."""
    if exercise.rules == rules:
        return exercise, None
    try:
        return Exercise(exercise.values() | {"rules": rules}), None
    except BadField as error:
        label = LABELS.get(error.field, error.field)
        return exercise, say("{field}: {cause}", field=label, cause=error.cause)
    except GinError as error:
        return exercise, error.phrase
