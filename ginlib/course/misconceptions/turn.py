"""Mistakes in a turn, and in the knock that may end it."""

from ginlib.course.dealing.dealer import Dealer
from ginlib.course.exercises.answers import Answer
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.cards import Card, Cards
from ginlib.rules.notation import parse_cards
from ginlib.rules.presets import PAGAT, PRESETS
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import say


class ReturningUpcard(Misconception):
    """Discards the card just taken."""

    slug, page = "returning-upcard", "a-turn"
    title = say("The upcard returned at once")
    explanation = say("A card taken from the discard pile stays in your hand until your next turn.")
    example = Example(
        "discard",
        {"cards": "2S 3S 4S 7C 7D 7H 8D 9D TD 5H KC", "taken": "KC"},
        Answer.tapping(parse_cards("KC")),
    )
    kinds = ("discard", "illegal-move", "may-discard")
    takes_best_discard = True

    def barred(self, taken: Card | None, rules: Rules) -> Card | None:
        return None


class CountingBeforeDiscard(Misconception):
    """Judges a knock on all 11 cards."""

    slug, page = "counting-before-discard", "knock-or-gin"
    title = say("Counting before the discard")
    explanation = say(
        "Discard first, then count. The card that you discard is not part of your deadwood."
    )
    example = Example.choice("may-knock", "no", cards="2S 3S 4S 6C 6D 6H 8D 9D TD 7S 9C")
    kinds = ("may-knock",)

    def after_discard(self, hand: Cards, barred: Card | None) -> int:
        return self.deadwood(hand)

    def deals_eleven(self, dealer: Dealer) -> bool:
        return True


class LimitIsTooMany(Misconception):
    """Knocks only below the limit."""

    slug, page = "ten-too-many", "knock-or-gin"
    title = say("The limit taken as too many")
    explanation = say("Deadwood that is exactly at the limit is low enough to knock.")
    example = Example.choice("may-knock", "no", cards="2S 3S 4S 6C 6D 6H 8D 9D TD TH")
    kinds = ("may-knock",)

    def may_knock(self, left: int, limit: int) -> bool:
        return left < limit or left == 0

    def deadwood_at_knock(self, dealer: Dealer) -> int:
        return dealer.limit

    def deals_eleven(self, dealer: Dealer) -> bool:
        return False


class UsualLimit(Misconception):
    """Knocks on 10 or less, whatever limit the rules or the first upcard set."""

    slug, page, anchor = "usual-limit", "variants", "tournament-rules"
    title = say("The usual knock limit, under other rules")
    explanation = say(
        "The knock limit is not always {usual}. Some rules set a lower one, or take it from the "
        "first upcard.",
        usual=PAGAT.knock_limit,
    )
    example = Example.choice(
        "may-knock", "knock", cards="6S 7S 8S JH JC JD 2C 3C 4C 6H", rules="gra", first_upcard="4D"
    )
    kinds = ("may-knock",)

    def is_plain(self, answer: Answer) -> bool:
        return True

    def may_knock(self, left: int, limit: int) -> bool:
        return left <= PAGAT.knock_limit

    def deadwood_at_knock(self, dealer: Dealer) -> int:
        return dealer.chance.between(dealer.limit + 1, PAGAT.knock_limit)

    def drill_rules(self, chosen: Rules) -> Rules:
        other = chosen.upcard_sets_limit or chosen.knock_limit != PAGAT.knock_limit
        return chosen if other else PRESETS["oklahoma"]
