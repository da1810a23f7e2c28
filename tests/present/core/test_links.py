from dataclasses import replace

import pytest

from ginlib import PRESETS, Rules
from ginlib.present.core import links
from ginlib.present.core.presenter import Host
from ginlib.rules.fields import FIELDS
from ginlib.storage.format import Damaged, Newer

PAGAT = "10-n-n-n-20-10-x-n-n-n-n-100-100-20-n-100-n-n-lo-w"


def test_a_rule_at_its_default_leaves_the_link_as_it_was_released():
    assert links.write_rules(Rules()) == PAGAT


@pytest.mark.parametrize("name", FIELDS)
def test_every_rule_survives_a_link(name):
    field = FIELDS[name]
    for value in [*field.named, *field.numbers[:1], *field.numbers[-1:]]:
        rules = replace(PRESETS["modern"], **{name: value})
        assert links.read_rules(links.write_rules(rules)) == rules


def test_a_link_cut_short_anywhere_is_refused():
    whole = links.write_rules(Rules(tie_undercuts=False))
    for length in range(len(whole)):
        with pytest.raises(Damaged, match="cut short"):
            links.read_rules(whole[:length])


@pytest.mark.parametrize("start", ["tie.7-", "tie-", "7-", "tie.n.n-", "-", "1"])
def test_a_damaged_link_is_refused(start):
    with pytest.raises(Damaged):
        links.read_rules(start + PAGAT)


def test_a_link_from_a_newer_edition_says_so():
    with pytest.raises(Newer):
        links.read_rules("jokers.y-" + PAGAT)
    with pytest.raises(Newer):
        links.linked(Host(link={"v": "2", "rules": PAGAT}), "rules")
