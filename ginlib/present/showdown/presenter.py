"""The showdown widget: two hands, step by step, under one rule set or several side by side."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ginlib.present.core import controls as ui
from ginlib.present.core.position_draft import PositionDraft
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import (
    chosen_rules,
    rules_choice,
    rules_key,
    rules_menu,
    upcard_choice,
)
from ginlib.present.showdown import steps
from ginlib.rules.cards import Card, Cards, by_suit
from ginlib.rules.hand import declare
from ginlib.rules.notation import CardsLike, parse_card, parse_cards
from ginlib.rules.presets import MODERN, is_assumed, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import BONUS_FIELDS, check_hands, headline, showdown
from ginlib.rules.showdown import Showdown as Result
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

COMPARED = ("pagat", "bicycle", "gra", "modern")


@dataclass(frozen=True)
class Hands:
    """Two hands that some rule set could score. Whether these rules do is for `showdown` to say."""

    knocker: Cards
    defender: Cards
    melds: tuple[Cards, ...] | None

    @classmethod
    def read(
        cls, knocker: CardsLike, defender: CardsLike, melds: Iterable[CardsLike] | None
    ) -> "Hands":
        hands = cls(parse_cards(knocker), parse_cards(defender), None)
        check_hands(hands.knocker, hands.defender, MODERN)  # the preset that allows 11 cards
        return hands if melds is None else replace(hands, melds=declare(knocker, melds).melds)

    def fields(self) -> dict[str, str]:
        melds = " / ".join(map(str, self.melds or ()))
        return {"knocker": str(self.knocker), "defender": str(self.defender), "melds": melds}


class Showdown(Presenter):
    name = "showdown"

    def __init__(
        self,
        host: Host,
        knocker: CardsLike,
        defender: CardsLike,
        rules: Rules | str | Mapping[str, object] = "pagat",
        melds: Iterable[CardsLike] | None = None,
        first_upcard: str | None = None,
        compare: Sequence[str] = COMPARED,
        start_at_score: bool = False,
        editing: bool = False,
    ) -> None:
        super().__init__(host)
        self.hands = Hands.read(knocker, defender, melds)
        self.rules = rules_of(rules)
        self.first_upcard = parse_card(first_upcard) if first_upcard else None
        self.compared = list(dict.fromkeys(map(rules_of, compare)))
        self._own_rules = dict.fromkeys([self.rules, *self.compared], say("This page's rules"))
        self.typed = self.hands.fields()
        self.fault: Phrase | None = None  # why the typed hands cannot be shown
        self.step = steps.SCORE if start_at_score else steps.KNOCK
        self.editing = editing
        self._example = self.hands.fields()
        self.draft = PositionDraft(host, self.name, self._example | self._choices())
        if self.draft.restored:
            self._fill(self.draft.restored)

    def _choices(self) -> dict[str, str]:
        return {"rules": rules_key(self.rules), "upcard": str(self.first_upcard or "")}

    def _position(self) -> dict[str, str]:
        """Trying the example under other rules is no work to store."""
        return self.draft.example if self.typed == self._example else self.typed | self._choices()

    def _fill(self, fields: Mapping[str, str]) -> None:
        self.typed = {name: fields[name] for name in self._example}
        self.rules = chosen_rules(fields["rules"])
        with suppress(GinError):  # it is drawn as `fault`
            self.on_upcard(fields["upcard"])

    def act(self, message: Mapping[str, Any]) -> None:
        before = self._position()
        super().act(message)
        if self._position() != before:
            self.draft.store(self._position())

    def on_swap(self) -> None:
        self._fill(self.draft.swap(self._position()))

    def on_step(self, step: int) -> None:
        self.step = step
        self._take_typed()

    def on_next(self) -> None:
        self.on_step((self.step + 1) % len(steps.STEPS))

    def on_rules(self, key: str) -> None:
        self.rules = chosen_rules(key)
        self._take_typed()

    def on_upcard(self, code: str) -> None:
        self.first_upcard = Card(code) if code else None
        self._take_typed()

    def on_type(self, fields: Mapping[str, str]) -> None:
        self.typed = dict(fields)

    def on_hands(self, fields: Mapping[str, str]) -> None:
        self.on_type(fields)
        self.on_step(steps.SCORE)
        self.focus("verdict")

    def on_last_hands(self) -> None:
        self.typed, self.fault = self.hands.fields(), None

    def _take_typed(self) -> None:
        """Every button acts on the hands in the form, so that no verdict is about other cards."""
        melds = [meld for meld in re.split(r"[/|]", self.typed["melds"]) if meld.strip()]
        try:
            if self.typed != self.hands.fields():
                self.hands = Hands.read(
                    self.typed["knocker"], self.typed["defender"], melds or None
                )
        except GinError as error:
            self.fault = error.phrase
            raise
        self.on_last_hands()

    def _under(self, rules: Rules) -> Result | Phrase:
        """The result, or why these rules give none."""
        hands = self.hands
        try:
            return showdown(
                hands.knocker,
                hands.defender,
                rules,
                melds=hands.melds,
                first_upcard=self.first_upcard,
            )
        except GinError as error:
            return error.phrase

    def foresee(self) -> Iterator[str]:
        yield do("next")
        yield from (do("step", step) for step in range(len(steps.STEPS)))
        if self.step == steps.SCORE:
            yield from (do("rules", rules_key(rules)) for rules in self.compared)

    def spoken_name(self) -> Phrase:
        return say("A showdown")

    def body(self) -> Child:
        return [self._screen(), self.draft.draw(self._position())]

    def _screen(self) -> Child:
        if self.fault:
            back = ui.aside(ui.button(say("Back to the last hands"), do("last_hands")))
            verdict = self.status(self.fault, tone="bad").having(data_key="verdict")
            return [self._editor(), verdict, back]
        result = self._under(self.rules)
        scored = self.step == steps.SCORE
        if isinstance(result, Result):
            cards = steps.cards_at(result, self.step)
            verdict = self.status(*steps.words_at(result, self.step))
        else:
            cards = ui.baize(
                ui.heading(say("Knocker")),
                drawing.row(by_suit(self.hands.knocker)),
                ui.heading(say("Defender")),
                drawing.row(by_suit(self.hands.defender)),
            )
            verdict = self.status(result, tone="bad")
        onward = (
            say("Start again") if scored else say("Next: {step}", step=steps.STEPS[self.step + 1])
        )
        return [
            steps.stepper(self.step),
            cards,
            verdict.having(data_key="verdict"),
            ui.buttons(ui.button(onward, do("next"), main=not scored)),
            self._side_by_side() if scored and self.compared else None,
            self._settings() if self.compared or self.rules.needs_upcard else None,
            self._editor(),
        ]

    def _side_by_side(self) -> Node:
        shown = dict.fromkeys([*self.compared, self.rules])
        offered = rules_menu(self.host.store, self.rules, self._own_rules)
        tiles = [
            ui.button(
                [el("b", offered[rules]), el("span", self._summary(rules))],
                do("rules", rules_key(rules)),
                aria_pressed=rules == self.rules,
            )
            for rules in shown
        ]
        label = say("The same hands under each rule set")
        return el("div", tiles, class_="gin-tiles", role="group", aria_label=label, data_one=True)

    def _summary(self, rules: Rules) -> Phrase:
        result = self._under(rules)
        if not isinstance(result, Result):
            if rules.needs_upcard and self.first_upcard is None:
                return say("Depends on the first upcard.")
            return say("This knock is not allowed.")
        summary = headline(result.outcome, result.points)
        if result.outcome in BONUS_FIELDS and is_assumed(rules, BONUS_FIELDS[result.outcome]):
            return say("{result} (Bonus assumed.)", result=summary)
        return summary

    def _settings(self) -> Node:
        fields = [rules_choice(self.host.store, self.rules, self._own_rules)]
        if self.rules.needs_upcard or self.step == steps.SCORE:
            fields.append(upcard_choice(say("First upcard"), self.first_upcard))
        return el("div", fields, class_="gin-form", data_key="settings")

    def _editor(self) -> Node:
        drawer = ui.drawer(
            say("Type your own hands"),
            ui.stacked_form(
                do("hands"),
                ui.text_field(say("Knocker, after the discard"), "knocker", self.typed["knocker"]),
                ui.text_field(say("Defender"), "defender", self.typed["defender"]),
                ui.text_field(
                    say("Knocker's melds, with / between them (leave empty for the best)"),
                    "melds",
                    self.typed["melds"],
                ),
                ui.submit(say("Score these hands")),
                typing=do("type"),
            ),
            start_open=self.editing or bool(self.draft.restored),
        )
        # Another key draws it afresh, and so open, over the page's first view.
        return drawer.having(data_key="restored") if self.draft.restored else drawer
