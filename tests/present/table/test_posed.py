import pytest

from ginlib import Deal
from ginlib.course.table.history import history
from ginlib.present.core.presenter import Host, Presenter
from ginlib.present.table.posed import Posed
from ginlib.rules.moves import parse_move
from ginlib.rules.view import Standing
from tests.present.driver import Driver, text_of
from tests.present.table.at_table import stacked


def after(*moves):
    deal: Deal = stacked()
    for move in moves:
        deal = deal.play(move)
    return deal.view(deal.to_move)


class Asking(Presenter):
    name = "asking"

    def __init__(self, posed):
        super().__init__(Host())
        self.posed, self.answers = posed, 0

    def on_posed(self, *action):
        self.answers += self.posed.act(*action)

    def body(self):
        return self.posed.drawn(None, self.status, [])


@pytest.fixture
def asked():
    driver = Driver("table")
    posed = Posed(after("take"), [parse_move("knock KS")], parse_move("discard KS"))
    driver.presenter = Asking(posed)
    return driver


def test_a_right_move_is_set_against_the_trap(asked):
    asked.tap("KS").press("Knock")
    assert asked.status.startswith("Right: Knock, discarding [king of spades].")
    assert "worse: Discard [king of spades]" in asked.status
    assert "a knock on 1 is undercut" in asked.status


def test_the_reason_is_about_the_move_that_was_dragged(asked):
    asked.drag("9S", data_key="discards")
    assert asked.status.startswith("Not the best: Discard [9 of spades]. Better: Knock")
    assert "Discarding [9 of spades] breaks the meld" in asked.status


def test_an_illegal_move_is_no_answer(asked):
    asked.tap("9S").press("Knock")
    assert asked.find(data_problem="true")
    assert asked.presenter.posed.answer is None


def test_only_one_answer_is_taken_and_none_that_was_meant_for_another_position(asked):
    discard = asked.tap("KS").find(data_key="action-1")[0]
    asked.use(discard).use(discard)
    assert asked.presenter.answers == 1
    assert not [node for node in asked.find() if "data-do" in node.attributes]

    asked.presenter.posed = Posed(after("pass", "pass", "draw"), [parse_move("discard KS")])
    assert asked.tap("KS").use(discard).presenter.posed.answer is None


def test_the_history_tells_what_the_opponent_took_passed_and_discarded():
    view = after("pass", "take", "discard 3C", "draw", "discard KS", "draw", "discard KD")
    assert " ".join(text_of(history(view)).split()) == (
        "They took[6 of hearts] They passed[king of spades] "
        "They discarded[3 of clubs][king of diamonds]"
    )
    assert "You 96, they 68" in text_of(history(view._replace(standing=Standing(96, 68))))
