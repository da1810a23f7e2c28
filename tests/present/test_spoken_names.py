"""What a screen reader is given in place of what is drawn."""

from ginlib.course.exercises.files import chapters, ids_in
from ginlib.rules.notation import parse_cards
from ginlib.text import drawing
from ginlib.text.catalogue import say
from tests.present.driver import Driver


def test_cards_in_a_label_have_their_spoken_names():
    sentence = say("Answer: {answer}", answer=tuple(parse_cards("TS QH")))
    assert drawing.aloud(sentence) == "Answer: 10 of spades queen of hearts"


def test_an_exercise_is_a_group_named_by_its_question():
    for chapter in chapters():
        exercise = Driver("exercise", id=ids_in(chapter)[0])
        root = exercise.presenter.view().attributes
        assert root["role"] == "group"
        assert exercise.text.replace("[", "").replace("]", "").startswith(root["aria-label"])
