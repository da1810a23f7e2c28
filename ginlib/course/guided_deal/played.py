"""Who has played the first deal to its end. The mark is a key, and outlasts playing it again."""

from ginlib.storage.formats import DRAFT
from ginlib.storage.store import Store

_NAME = "played-first-deal"


def mark_played(store: Store, learner: str) -> None:
    if store.read(key := DRAFT.key(learner, _NAME)) is None:
        store.write(key, DRAFT.write({}))


def who_has_played(store: Store) -> set[str]:
    """The learners' ids."""
    keys = store.keys(f"{DRAFT.learner_prefix}.")
    return {key.split(".")[1] for key in keys if key.endswith(f".{_NAME}")}
