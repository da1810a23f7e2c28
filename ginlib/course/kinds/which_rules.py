"""Which rule set gives this score?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.positions import read_totals
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.presets import TITLES, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import headline, outcome, score
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class WhichRules(Question):
    skill = "variants"
    needs_upcard = True

    def read(self, given: Fields) -> None:
        self.knocker, self.defender = read_totals(given, self.limit)
        self.ending = outcome(self.knocker, self.defender, self.rules)
        with given.blame("among"):
            named = given.raw("among")
            if not isinstance(named, Mapping):  # as stored, each name has its values
                named = {name.lower(): name for name in given.texts("among")}
            self.among = {name: rules_of(rules) for name, rules in named.items()}
            for name in self.among:
                rules_of(name)
        given.stored["among"] = {name: rules.values() for name, rules in self.among.items()}
        with given.blame("first_upcard"):
            self.points = self._under(self.rules)
            self.scores = {name: self._under(rules) for name, rules in self.among.items()}
        if self.points not in self.scores.values() or len(set(self.scores.values())) < 2:
            raise BadField(
                "among", say("List a rule set that gives the score, and one that does not.")
            )

    def _under(self, rules: Rules) -> int | None:
        """`None` where the knock is over the limit."""
        ending = outcome(self.knocker, self.defender, rules)
        points = score(ending, abs(self.defender - self.knocker), rules, self.first_upcard)
        return points if self.knocker <= rules.limit(self.first_upcard) else None

    def prompt(self) -> Phrase:
        return say("Which rule set gives this score?")

    def form(self) -> Form:
        return Form(choices={name: TITLES[name] for name in self.among})

    def scene(self, hand: Child) -> Child:
        upcard = say("The first upcard was {card}.", card=self.first_upcard)
        return [
            scenes.caption(upcard) if self.first_upcard else None,
            scenes.totals(self.knocker, self.defender),
            scenes.heading(headline(self.ending, self.points or 0)),
        ]

    def answers(self, belief: Belief) -> list[Answer]:
        return [
            Answer(choice=name) for name, points in self.scores.items() if points == self.points
        ]

    def why_wrong(self, answer: Answer) -> Phrase:
        name, rules, points = (
            TITLES[answer.choice],
            self.among[answer.choice],
            self.scores[answer.choice],
        )
        if points is not None:
            reason = say("Under {rules} rules this would have scored {n}.", rules=name, n=points)
        elif rules.limit(self.first_upcard):
            reason = say(
                "Under {rules} rules, {n} is too much to knock with.", rules=name, n=self.knocker
            )
        else:
            reason = say("Under {rules} rules, only gin may knock here.", rules=name)
        if not rules.needs_upcard:
            return reason
        return sentences(say("The first upcard was {card}.", card=self.first_upcard), reason)

    def hints(self) -> list[Phrase]:
        difference = abs(self.defender - self.knocker)
        hints = [say("The difference is {n}. Has a bonus been added to it?", n=difference)]
        if self.first_upcard:
            hints.append(
                say("In some rule sets the first upcard sets the limit, or doubles the score.")
            )
        return hints

    def working(self, answer: Answer) -> list[Phrase]:
        rules, names = self.among[answer.choice], [TITLES[a.choice] for a in self.right_answers]
        ending = outcome(self.knocker, self.defender, rules)
        lines = explain.score_lines(ending, self.knocker, self.defender, rules, self.first_upcard)
        alike = say("These all give that score: {rules}.", rules=Series(tuple(names)))
        return [*lines, alike] if len(names) > 1 else lines

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        """Any of the presets, whatever rules the drill is under."""
        chance = dealer.chance
        among = ["pagat", "modern", "oklahoma", "gra"][: dealer.level + 1]
        knocker = 0 if chance.one_in(3) else chance.between(1, 10)
        spade = chance.one_in(2)
        upcard = dealer.loose(1, lambda card: (card.suit == "S") == spade)[0]
        return {
            "rules": chance.pick(among),
            "first_upcard": upcard if dealer.level > 1 else None,
            "among": among,
            "knocker_deadwood": knocker,
            "defender_deadwood": chance.between(1, knocker + 2 if knocker else 30),
        }
