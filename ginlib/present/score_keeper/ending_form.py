"""The score keeper's form: who knocked, and two deadwood totals or the two hands."""

import re
from dataclasses import dataclass, field

from ginlib.course.score_keeper.game import Ending, read_deadwood
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.core.rule_controls import upcard_choice
from ginlib.present.score_keeper.sheet import Names
from ginlib.rules.cards import Card
from ginlib.rules.notation import parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable
from ginlib.text.markup import Child, Node, el

NOBODY = 2  # as an answer to "who knocked?"


@dataclass
class EndingForm:
    """What is tapped and typed. Fields go by player, so another knocker swaps nothing."""

    knocker: int | None = None
    big_gin: bool = False
    by_hands: bool = False
    typed: dict[str, str] = field(default_factory=dict)
    upcard: Card | None = None  # of a deal being corrected; the next deal's is on its sheet

    @classmethod
    def correcting(cls, was: Ending) -> "EndingForm":
        if was.knocker is None:
            return cls(NOBODY)
        knocker, defender = was.knocker, 1 - was.knocker
        typed = {
            f"deadwood{knocker}": str(was.knocker_deadwood),
            f"deadwood{defender}": str(was.defender_deadwood),
        }
        if was.hands:
            typed[f"hand{knocker}"], typed[f"hand{defender}"], *melds = was.hands
            typed["melds"] = " / ".join(melds)
        return cls(knocker, was.big_gin, bool(was.hands), typed, was.first_upcard)

    def read(self, rules: Rules, names: Names, upcard: Card | None) -> Ending:
        fields = self.typed
        if self.knocker is None:
            raise Unreadable(say("First tap who knocked, or Nobody if the stock ran out."))
        if self.knocker == NOBODY:
            return Ending()
        order = (self.knocker, 1 - self.knocker)
        upcard = upcard if rules.needs_upcard else None
        if self.by_hands:
            hands = [_hand(fields.get(f"hand{player}", ""), names[player]) for player in order]
            melds = re.split(r"[/|]", fields.get("melds", ""))
            hands += [str(parse_cards(meld)) for meld in melds if meld.strip()]
            return Ending.of_hands(self.knocker, tuple(hands), rules, upcard)
        big_gin = self.big_gin and rules.big_gin_bonus is not None
        typed = [fields.get(f"deadwood{player}", "") for player in order]
        knocker = read_deadwood(typed[0].strip() or "0" * big_gin, names[order[0]])
        defender = read_deadwood(typed[1], names[order[1]])
        if knocker > rules.limit(upcard):
            raise AgainstTheRules(
                say(
                    "{name} cannot knock with deadwood {left}: the limit is {limit}. "
                    "Check who knocked, and both totals.",
                    name=names[self.knocker],
                    left=knocker,
                    limit=rules.limit(upcard),
                )
            )
        return Ending(self.knocker, knocker, defender, big_gin, upcard)

    def fields(self, rules: Rules, names: Names, upcard: Card | None) -> Child:
        question = say("Who knocked, or went gin?")
        answers = [
            ui.button(name, do("knocker", place), aria_pressed=place == self.knocker)
            for place, name in enumerate([*names, say("Nobody")])
        ]
        return [
            _upcard(rules, upcard) if rules.needs_upcard else None,
            el("p", question, class_="gin-asked", aria_hidden=True),
            el("div", answers, class_="gin-steps", role="group", aria_label=question, data_one=""),
            # Both kinds of field stay in the form, so that switching loses nothing typed.
            self._part("totals", self._totals(rules, names), shown=not self.by_hands),
            self._part("hands", self._hands(names), shown=self.by_hands),
            ui.note(say("The stock ran out, so the deal is void."))
            if self.knocker == NOBODY
            else None,
        ]

    def _part(self, key: str, children: Child, *, shown: bool) -> Node:
        hidden = self.knocker == NOBODY or not shown
        return el("div", children, class_=f"gin-form gin-{key}", hidden=hidden, data_key=key)

    def _field(self, label: Phrase, name: str, **attributes: object) -> Node:
        return ui.text_field(label, name, self.typed.get(name, ""), **attributes)

    def _totals(self, rules: Rules, names: Names) -> Child:
        return [
            [
                self._field(
                    say("Deadwood: {name}", name=name), f"deadwood{player}", inputmode="numeric"
                )
                for player, name in enumerate(names)
            ],
            ui.note(say("Count after any layoffs. Gin is 0.")),
            None
            if rules.big_gin_bonus is None
            else ui.button(say("Big gin: all 11 melded"), do("big_gin"), aria_pressed=self.big_gin),
        ]

    def _hands(self, names: Names) -> Child:
        return [
            [
                self._field(say("Hand: {name}", name=name), f"hand{player}")
                for player, name in enumerate(names)
            ],
            self._field(
                say("Knocker's melds, with / between them (leave empty for the best)"), "melds"
            ),
            ui.note(
                say(
                    "Type cards like 7C 8C 10H QS: each hand after the discard, before any "
                    "layoffs. The defender gets the best melds and layoffs."
                )
            ),
        ]


def _hand(typed: str, name: object) -> str:
    try:
        return str(parse_cards(typed))
    except GinError as error:
        raise Unreadable(say("Hand: {name}. {cause}", name=name, cause=error.phrase)) from None


def _upcard(rules: Rules, upcard: Card | None) -> Child:
    menu = upcard_choice(say("First upcard of this deal"), upcard)
    return [menu, ui.note(_what_it_means(rules, upcard)) if upcard else None]


def _what_it_means(rules: Rules, upcard: Card) -> list[Phrase]:
    limit = rules.limit(upcard)
    meaning = say("Knock with {limit} or less.", limit=limit) if limit else say("Gin only.")
    return [meaning] + [say("This deal scores double.")] * (rules.multiplier(upcard) > 1)
