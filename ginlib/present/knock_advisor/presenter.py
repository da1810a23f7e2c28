"""The knock advisor: whether to knock or play on, in a position that the learner types."""

from collections.abc import Mapping

from ginlib.play.analysis import Option
from ginlib.play.coach import advice as coach
from ginlib.play.coach.knock import knock_or_not
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.rules import explain
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.hand import arrange
from ginlib.rules.notation import parse_card
from ginlib.rules.presets import PRESETS, rules_of, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import DEAD_STOCK
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.errors import Unreadable, excerpt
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
        rules = rules_of(rules)
        self.offered = list(dict.fromkeys([*PRESETS.values(), rules]))
        self.on_advise(
            dict.fromkeys(FIELDS, "")
            | {"cards": cards, "stock": str(stock), "opponent_took": opponent_took}
            | {"rules": str(self.offered.index(rules))}
            | {"upcard": parse_card(first_upcard).code if first_upcard else ""}
        )

    def on_advise(self, fields: Mapping[str, str]) -> None:
        if not fields["stock"].strip():
            raise Unreadable(say("Say how many cards are in the stock. A guess will do."))
        stock, own, other = (_number(fields[name], FIELDS[name]) for name in _NUMBERS)
        self.advice = knock_or_not(
            fields["cards"],
            self.offered[int(fields["rules"])],
            stock_size=stock,
            first_upcard=fields["upcard"],
            standing=(own, other),
            **{name: fields[name].strip() for name in _CARDS},
        )
        self.fields = dict(fields)

    def body(self) -> Child:
        if self.problem:  # figures for the position before would mislead
            return [self._form(), self.status()]
        return [
            self._form(),
            self.status(*self._verdict()),
            self._cards(),
            self._figures(),
            ui.note(_AVERAGES),
        ]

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

    def _verdict(self) -> list[Phrase | None]:
        view, hand, options = self.advice
        best, knock, on = options[0], self.advice.knock, self.advice.playing_on
        move = coach.advice(view, best) if len(hand) > HAND_SIZE else None
        draws = view.stock_size > DEAD_STOCK
        outs = coach.improving(view, on) if on and draws else None
        if knock is None:
            least = min(option.deadwood for option in options)
            return [explain.knock_verdict(least, view.limit), move, outs]
        if on is None or (best is knock and knock.deadwood == 0):
            return [move or say("Knock."), coach.risk(knock)]
        if self.advice.close:
            head = say("Knock or play on: it is too close to call.")
        else:
            head = say("Knock.") if best is knock else say("Play on.")
        return [head, coach.risk(knock), outs, *coach.score_decides(knock, on)]

    def _figures(self) -> Node | None:
        knock, on = self.advice.knock, self.advice.playing_on
        if not knock or not on or knock.deadwood == 0:
            return None
        rows: list[tuple[Phrase, object, object]] = [
            (say("Deadwood"), knock.deadwood, on.deadwood),
            (say("Chance of gin"), say("None"), coach.chance(on.gin)),
            (say("Points to expect"), coach.signed(knock.points), coach.signed(on.points)),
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
            drawn = ui.text_field(FIELDS[name], name, self.fields[name], inputmode=mode)
            return drawn if mode else drawn.having(class_="gin-field gin-coach-wide")

        rules = {str(place): title(each) for place, each in enumerate(self.offered)}
        upcards = {"": say("Not chosen")} | {card.code: spoken(card.code) for card in DECK}
        more = [name for name in FIELDS if name not in ("cards", "stock")]
        return ui.form(
            do("advise"),
            field("cards"),
            field("stock"),
            ui.choice(say("Rule set"), rules, self.fields["rules"], name="rules"),
            ui.choice(say("First upcard"), upcards, self.fields["upcard"], name="upcard"),
            ui.drawer(say("Tell the coach more"), el("div", map(field, more), class_="gin-form")),
            ui.submit(say("Should I knock?")),
        )


def _number(typed: str, label: Phrase) -> int:
    if (number := whole_number(plainly(typed) or "0")) is None:
        raise Unreadable(
            say('{field}: "{typed}" is not a whole number.', field=label, typed=excerpt(typed))
        )
    return number
