"""The score of an open game, from the learner's side."""

from ginlib.course.exercises import scenes
from ginlib.course.exercises.fields import Fields
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import Standing
from ginlib.text.catalogue import say
from ginlib.text.markup import Child


def read_score(given: Fields, rules: Rules) -> Standing:
    most = rules.target - 1
    return Standing(given.number("own_score", 0, most), given.number("opponent_score", 0, most))


def drawn(score: Standing, rules: Rules) -> Child:
    return [
        scenes.caption(say("The game goes to {target}.", target=rules.target)),
        scenes.figures(
            (say("Your score"), score.own), (say("The opponent's score"), score.opponent)
        ),
    ]
