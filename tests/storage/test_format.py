import json

import pytest

from ginlib.storage import formats
from ginlib.storage.format import Damaged, Format, Newer
from ginlib.storage.saved import Saved
from ginlib.storage.store import MemoryStore

ALL = {name: each for name, each in vars(formats).items() if isinstance(each, Format)}
NEWER = formats.DRAFT.write({"text": "later"}).replace('"version":1', '"version":2')


@pytest.mark.parametrize("name", ALL)
def test_every_format_reads_its_own_and_tells_newer_from_damaged(name):
    format = ALL[name]
    text = format.write({"name": "Đorđe"})
    assert format.read(text.encode("utf-16"))["name"] == "Đorđe"
    with pytest.raises(Newer, match="newer edition"):
        format.read(json.dumps(json.loads(text) | {"version": format.version + 1}))
    for version in (0, "1", True, None):
        with pytest.raises(Damaged):
            format.read(json.dumps(json.loads(text) | {"version": version}))
    for bad in (text[:-3], "[]", "[" * 100_000):
        with pytest.raises(Damaged):
            format.read(bad)


def test_a_field_has_exactly_its_type():
    assert formats.DRAFT.field({}, "n", int, 3) == 3
    with pytest.raises(Damaged, match='"n" is missing or damaged'):
        formats.DRAFT.field({"n": True}, "n", int)


def notes(store):
    return Saved(store, formats.DRAFT, lambda values: values["text"], lambda text: {"text": text})


@pytest.mark.parametrize(
    ("spoilt", "said"),
    [(NEWER, "newer edition"), ("{", "damaged"), (formats.DRAFT.write({}), "damaged")],
)
def test_what_cannot_be_read_is_reported_and_never_overwritten(spoilt, said):
    store = MemoryStore()
    store.write("note.a", spoilt)
    assert notes(store).get("note.a") is None
    notes(store).put("note.a", "one")
    notes(store).put("note.a", "two")
    assert notes(store).all("note.") == {"note.a": "two"}
    (trouble,) = notes(store).troubles("note.")
    assert said in str(trouble)
    notes(store).remove("note.a")
    assert {key: store.read(key) for key in store.keys()} == {"note.a": spoilt}  # noqa: SIM118


def test_work_beside_an_item_stays_when_that_item_is_cleared_away():
    store = MemoryStore()
    store.write("note.a", NEWER)
    notes(store).put("note.a", "mine")
    store.delete("note.a")
    assert notes(store).get("note.a") == "mine"
