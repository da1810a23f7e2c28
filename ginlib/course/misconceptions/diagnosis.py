"""Which misconceptions a wrong answer gives reason to suspect."""

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, Misconception
from ginlib.course.misconceptions.slips import is_slip


def suspects(kind: str, question: Question, answer: Answer) -> tuple[Misconception, ...]:
    """Those that give this answer, unless something plainer gives it too."""
    fitting = tuple(
        each
        for each in MISCONCEPTIONS.values()
        if each.shows_in(kind, answer)
        and any(_explains(form, question, answer) for form in each.forms(question))
    )
    if not fitting or is_slip(question, answer):
        return ()
    return tuple(each for each in fitting if each.is_plain(answer)) or fitting


def _explains(belief: Belief, question: Question, answer: Answer) -> bool:
    if not question.points_to(answer, belief):
        return False
    # Melds that the question shows are not the learner's choice.
    hand = question.hand_to_meld
    return not question.grouped or belief.layouts(hand) == Belief().layouts(hand)
