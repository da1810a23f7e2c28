"""Every field that takes a number reads it alike."""

import pytest

from ginlib.course.exercises.answers import read_number
from ginlib.course.house_rules import agreed_rules
from ginlib.course.score_keeper.game import read_deadwood
from tests.present.driver import Driver


def in_house_rules(typed):
    card = Driver("house-rules")
    card.presenter.act({"do": ["number", "gin_bonus"], "input": typed})
    return agreed_rules(card.host.store).gin_bonus


def stock_for_the_advisor(typed):
    advisor = Driver("knock-advisor", cards="4H 5H 6H 9S 9C 9D TC JC QC 6D KS")
    return advisor.submit(stock=typed).status


@pytest.mark.parametrize("typed", [" 12 ", "12.", "12,0", "12 bodova", "12 P", "１２", "\u200e12"])
def test_as_people_type_it(typed):
    assert read_number(typed) == read_deadwood(typed, "Ana") == in_house_rules(typed) == 12
    assert read_deadwood(f"10 + {typed}", "Ana") == 22
    assert stock_for_the_advisor(typed) == stock_for_the_advisor("12") != stock_for_the_advisor("4")
