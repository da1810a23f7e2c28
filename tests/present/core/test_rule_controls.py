import pytest

from ginlib import Rules
from tests.present.driver import Driver, text_of
from tests.present.table.at_table import HAND, OTHER, agree

AGREED, OWN = Rules(undercut_bonus=40), Rules(gin_bonus=33)
WITH_A_MENU = {
    **{name: {} for name in ("drill", "projector", "set-work", "knock-advisor", "table")},
    "score-keeper": {},
    "hand-builder": {"follow_link": True},
    "showdown": {"knocker": HAND, "defender": OTHER},
}


def offered(driver):
    menu = next(each for each in driver.find("select") if "Pagat" in text_of(each))
    return [text_of(option) for option in menu.children]


@pytest.mark.parametrize("name", WITH_A_MENU)
def test_agreed_rules_are_offered_wherever_a_rule_set_is_chosen(name):
    assert offered(Driver(name, agree(AGREED), **WITH_A_MENU[name]))[-1] == "House rules"


def test_a_widgets_own_rules_do_not_hide_the_agreed_ones():
    drill = Driver("drill", agree(AGREED), rules=OWN)
    assert offered(drill)[-2:] == ["House rules", "The rules in use here"]
    assert drill.choose("House rules").presenter.rules == AGREED


def test_a_choice_means_what_the_menu_showed_though_another_tab_has_agreed_otherwise():
    drill = Driver("drill", host := agree(AGREED))
    (menu,) = drill.find("select")
    host.store.write("house-rules", agree(OWN).store.read("house-rules"))
    assert drill.use(menu, menu.children[-1].attributes["value"]).presenter.rules == AGREED
