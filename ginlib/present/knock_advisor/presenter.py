"""The knock advisor: whether to knock or play on, in a position that the learner types."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from ginlib.play.analysis import Option
from ginlib.play.coach.knock import knock_or_not
from ginlib.play.coach.wording import chance, signed
from ginlib.present.core import controls as ui
from ginlib.present.core.position_draft import PositionDraft
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice, rules_key
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.hand import arrange
from ginlib.rules.notation import parse_card, parse_cards
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import spoken
from ginlib.text.typed import plainly, whole_number

EXAMPLE = "4H 5H 6H 9S 9C 9D TC JC QC 6D KS"
FIELDS = {
    "cards": say("Your 11 cards, or the 10 that you would keep"),
    "stock": say("Cards in the stock"),
    "opponent_took": say("Upcards that the opponent took and still holds"),
    "opponent_discarded": say("The opponent's discards in the pile, oldest first"),
    "pile": say("Your discards in the pile"),
    "taken": say("The upcard, if you have just taken it"),
    "own_score": say("Your score"),
    "opponent_score": say("The opponent's score"),
}
_CARDS = ("opponent_took", "opponent_discarded", "pile", "taken")
_NUMBERS = ("stock", "own_score", "opponent_score")
T = TypeVar("T")

_AVERAGES = say("These are estimates, for a capable opponent. A beginner undercuts far less often.")


class KnockAdvisor(Presenter):
    name = "knock-advisor"

    def __init__(
        self,
        host: Host,
        cards: str = EXAMPLE,
        rules: Rules | str | Mapping[str, object] = "pagat",
        stock: int = 20,
        first_upcard: str | None = None,
        opponent_took: str = "",
    ) -> None:
        super().__init__(host)
        given = rules_of(rules)
        self._own_rules = {given: say("This page's rules")}
        self.faulty = ""  # the field that the last refusal was about, if it was about one
        self.typed = (
            dict.fromkeys(FIELDS, "")
            | {"cards": cards, "stock": str(stock), "opponent_took": opponent_took}
            | {"rules": rules_key(given)}
            | {"upcard": parse_card(first_upcard).code if first_upcard else ""}
        )
        self._advise(self.typed)
        self.draft = PositionDraft(host, self.name, self.typed)
        if self.draft.restored:
            self._fill(self.draft.restored)

    def _fill(self, fields: Mapping[str, str]) -> None:
        self.typed = dict(fields)
        with suppress(GinError):  # half typed: it is not refused until it is sent
            self._advise(fields)
        self.faulty = ""

    def on_type(self, fields: Mapping[str, str]) -> None:
        self.typed = dict(fields)
        self.draft.store(fields)

    def on_advise(self, fields: Mapping[str, str]) -> None:
        self.on_type(fields)
        self._advise(fields)

    def on_swap(self) -> None:
        self._fill(self.draft.swap(self.typed))
        self.draft.store(self.typed)

    def _advise(self, fields: Mapping[str, str]) -> None:
        self.faulty = ""
        if not fields["stock"].strip():
            self.faulty = "stock"
            raise Unreadable(say("Say how many cards are in the stock. A guess will do."))
        for name in ("cards", *_CARDS):
            self._read(fields, name, parse_cards)
        stock, own, other = (self._read(fields, name, _number) for name in _NUMBERS)
        self.advice = knock_or_not(
            fields["cards"],
            chosen_rules(fields["rules"]),
            stock_size=stock,
            first_upcard=fields["upcard"],
            standing=(own, other),
            **{name: fields[name].strip() for name in _CARDS},
        )
        self.advised = dict(fields)

    def _read(self, fields: Mapping[str, str], name: str, read: Callable[[str], T]) -> T:
        """A refusal names its field, which may be folded away."""
        try:
            return read(fields[name])
        except GinError as error:
            self.faulty = name
            named = say("{field}: {problem}", field=FIELDS[name], problem=error.phrase)
            raise Unreadable(named) from error

    def body(self) -> Child:
        verdict: Sequence[object] = [say("Press “Should I knock?” when you are ready.")]
        details = None
        if not self.problem and self.typed == self.advised:  # or the advice would mislead
            verdict = self.advice.verdict()
            details = [self._cards(), self._figures(), ui.note(_AVERAGES)]
        return [self._form(), self.status(*verdict), details, self.draft.draw(self.typed)]

    def _discard(self, option: Option) -> Card | None:
        return option.move.card if len(self.advice.hand) > HAND_SIZE else None

    def _cards(self) -> Node:
        thrown = Cards(filter(None, [self._discard(self.advice.options[0])]))
        groups = arrange(self.advice.hand.without(thrown)).groups()
        if thrown:
            groups.append(
                drawing.group(say_as("card", "Discard"), drawing.row(thrown), kind="layoff")
            )
        return ui.baize(drawing.groups(groups)).having(class_="gin-baize gin-fanned")

    def _figures(self) -> Node | None:
        knock, on = self.advice.knock, self.advice.playing_on
        if not knock or not on or knock.deadwood == 0 or knock.clinches:
            return None
        rows: list[tuple[Phrase, object, object]] = [
            (say("Deadwood"), knock.deadwood, on.deadwood),
            (say("Chance of gin"), say("None"), chance(on.gin)),
            (say("Points to expect"), signed(knock.points), signed(on.points)),
        ]
        if self._discard(knock):
            rows.insert(0, (say_as("card", "Discard"), knock.move.card, on.move.card))
        head = [el("th", text, scope="col") for text in (say("Knock"), say("Play on"))]
        return el(
            "table",
            el("thead", el("tr", el("td"), head)),
            el(
                "tbody",
                [
                    el(
                        "tr",
                        el("th", label, scope="row"),
                        [el("td", drawing.rich(c)) for c in cells],
                    )
                    for label, *cells in rows
                ],
            ),
            class_="gin-coach-table",
        )

    def _form(self) -> Node:
        def field(name: str) -> Node:
            mode = "numeric" if name in _NUMBERS else None
            invalid = name == self.faulty
            drawn = ui.text_field(
                FIELDS[name], name, self.typed[name], inputmode=mode, aria_invalid=invalid
            )
            return drawn if mode else drawn.having(class_="gin-field gin-coach-wide")

        upcards = {"": say("Not chosen")} | {card.code: spoken(card.code) for card in DECK}
        more = [name for name in FIELDS if name not in ("cards", "stock")]
        restored = any(map((self.draft.restored or {}).get, more))
        drawer = ui.drawer(
            say("Tell the coach more"),
            el("div", map(field, more), class_="gin-form"),
            start_open=restored,
        )
        return ui.form(
            do("advise"),
            field("cards"),
            field("stock"),
            rules_choice(
                self.host.store, chosen_rules(self.typed["rules"]), self._own_rules, field="rules"
            ),
            ui.choice(say("First upcard"), upcards, self.typed["upcard"], name="upcard"),
            drawer.having(data_key="restored") if restored else drawer,  # drawn afresh, so open
            ui.submit(say("Should I knock?")),
            typing=do("type"),
        )


def _number(typed: str) -> int:
    if (number := whole_number(plainly(typed) or "0")) is None:
        raise Unreadable(say('"{typed}" is not a whole number.', typed=excerpt(typed)))
    return number
