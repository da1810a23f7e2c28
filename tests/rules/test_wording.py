from dataclasses import fields

import pytest

from ginlib import PRESETS, Rules
from ginlib.rules.fields import FIELDS, VERSION_1
from ginlib.rules.wording import in_words


def test_every_field_has_a_label_and_a_question_of_its_own():
    assert set(FIELDS) == {field.name for field in fields(Rules)}
    assert len({str(wording.label) for wording in FIELDS.values()}) == len(FIELDS)
    assert all(str(wording.question).endswith("?") for wording in FIELDS.values())


@pytest.mark.parametrize("name", FIELDS)
def test_different_values_read_differently(name):
    values = {getattr(rules, name) for rules in PRESETS.values()} | set(FIELDS[name].answers)
    assert len({str(FIELDS[name].answer(value)) for value in values}) == len(values)


@pytest.mark.parametrize(
    ("rules", "name", "words"),
    [
        (Rules(), "gin_bonus", "20 points"),
        (Rules(gin_bonus=1), "gin_bonus", "1 point"),
        (Rules(box_bonus=0), "box_bonus", "No bonus"),
        (Rules(), "big_gin_bonus", "Not played"),
        (Rules(knock_limit=0), "knock_limit", "Gin only"),
        (Rules(knock_limit=0, upcard_sets_limit=True), "knock_limit", "Gin only"),
        (
            Rules(knock_limit=7, upcard_sets_limit=True),
            "knock_limit",
            "The first upcard's value, at most 7",
        ),
        (Rules(ace_means_gin=True), "ace_means_gin", "Changes nothing"),
        (PRESETS["gra"], "ace_means_gin", "Gin only"),
        (PRESETS["oklahoma"], "ace_means_gin", "A limit of 1"),
        (Rules(), "next_dealer", "The winner"),
    ],
)
def test_a_value_is_worded_as_it_applies(rules, name, words):
    assert str(in_words(rules, name)) == words


def test_every_field_after_version_1_has_a_code_of_its_own_for_links():
    codes = [field.code for name, field in FIELDS.items() if name not in VERSION_1]
    assert all(code.isalpha() for code in codes) and len(set(codes)) == len(codes)
    values = [code for field in FIELDS.values() for code in field.value_codes.values()]
    assert len({*values, "y", "n", "x"}) == len(values) + 3
