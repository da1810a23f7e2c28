from dataclasses import FrozenInstanceError, fields

import pytest

from ginlib import PRESETS, SOURCES, GinError, Rules


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("pagat", (10, 20, 10, None, 100, 100, 20, "winner")),
        ("bicycle", (10, 20, 10, None, 100, 100, 20, "winner")),
        ("gra", (10, 25, 25, None, 100, 0, 0, "alternate")),
        ("modern", (10, 25, 25, 31, 100, 100, 25, "alternate")),
        ("oklahoma", (10, 20, 10, None, 150, 100, 20, "winner")),
        ("hollywood", (10, 20, 10, None, 100, 100, 20, "winner")),
        ("straight", (0, 20, 10, None, 100, 100, 20, "winner")),
    ],
)
def test_presets_hold_their_sources_values(name, values):
    rules = PRESETS[name]
    bonuses = rules.gin_bonus, rules.undercut_bonus, rules.big_gin_bonus
    game = rules.target, rules.game_bonus, rules.box_bonus, rules.next_dealer
    assert (rules.knock_limit, *bonuses, *game) == values


@pytest.mark.parametrize("name", PRESETS)
def test_every_field_of_a_preset_says_where_it_comes_from(name):
    assert set(SOURCES[name]) == {field.name for field in fields(Rules)}
    assert Rules.from_values(PRESETS[name].values()) == PRESETS[name]


def test_what_we_could_not_source_is_marked_as_assumed():
    def assumed(name):
        return {field for field, source in SOURCES[name].items() if source.assumed}

    assert assumed("pagat") == {"first_dealer"}
    assert assumed("bicycle") == {"layoffs_after_gin", "fiftieth_card", "tie_undercuts"}
    assert assumed("modern") == {"tie_undercuts"}
    assert "tie_undercuts" in assumed("gra")
    assert {"gin_bonus", "undercut_bonus", "big_gin_bonus", "target", "box_bonus"} < assumed("gra")
    assert not {"upcard_sets_limit", "ace_means_gin", "return_upcard"} & assumed("gra")


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"knock_limit": -1}, "knock_limit must be a whole number from 0 to 10, not -1"),
        ({"gin_bonus": "20"}, "gin_bonus must be a whole number"),
        ({"gin_bonus": None}, "gin_bonus must be a whole number"),
        ({"undercut_bonus": 2.5}, "undercut_bonus must be a whole number"),
        ({"target": True}, "target must be a whole number"),
        ({"target": 0}, "from 1 to"),
        ({"hollywood": "no"}, "hollywood must be true or false"),
        ({"next_dealer": "me"}, "winner, loser, alternate"),
        ({"eleven_card_deal": True, "upcard_sets_limit": True}, "turns no upcard"),
        ({"jokers": 2}, 'no rule called "jokers"'),
    ],
)
def test_nonsense_rules_are_refused(values, said):
    with pytest.raises(GinError, match=said):
        Rules.from_values(values)


def test_rules_are_frozen_and_keyword_only():
    with pytest.raises(FrozenInstanceError):
        PRESETS["pagat"].target = 50
    with pytest.raises(TypeError):
        Rules(10)
