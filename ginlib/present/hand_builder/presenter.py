"""The hand builder: choose cards, group them into melds, and see what the hand is worth."""

import random
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from ginlib.present.core import controls as ui
from ginlib.present.core import links
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.hand_builder import words
from ginlib.present.hand_builder.layout import Layout
from ginlib.rules import explain
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards, by_rank, by_suit
from ginlib.rules.hand import (
    FULL_HAND,
    arrange,
    best_discards,
    deadwood,
    declare,
    meld_name,
    parse_hand,
)
from ginlib.rules.melds import is_meld
from ginlib.rules.notation import CardsLike, parse_card, parse_cards
from ginlib.rules.presets import PAGAT, rules_of, title
from ginlib.rules.rule_set import Rules
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node, el

LEVELS = ("melds", "deadwood", "knock")  # a chapter shows only what has been taught by then
UNDO_STEPS = 200


class HandBuilder(Presenter):
    name = "hand-builder"

    def __init__(
        self,
        host: Host,
        cards: CardsLike = "",
        rules: Rules | str | Mapping[str, object] = "pagat",
        first_upcard: str | None = None,
        taken: str | None = None,
        show: str = "knock",
        follow_link: bool = False,
    ) -> None:
        super().__init__(host)
        if show not in LEVELS:
            raise Unreadable(
                say(
                    "show cannot be {typed}. Choose one of: {levels}.",
                    typed=excerpt(show),
                    levels=Series(LEVELS),
                )
            )
        self.show = show
        self.selected = Cards()
        self.news: Phrase | None = None  # what the last action did
        self.link = ""
        self.history: deque[Layout] = deque(maxlen=UNDO_STEPS)
        self._open(cards, (), rules_of(rules), first_upcard, taken)
        if follow_link:
            try:
                self._follow_link()
            except GinError as error:
                self.problem = error.phrase
        self.started_empty = not self.layout.hand

    def _open(
        self,
        cards: CardsLike,
        melds: tuple[str, ...],
        rules: Rules,
        first_upcard: str | None,
        taken: str | None,
    ) -> None:
        hand = parse_hand(cards)
        upcard = parse_card(first_upcard) if first_upcard else None
        rules.limit(upcard)
        if taken:
            best_discards(hand, taken=taken)
        self.layout = Layout(hand, declare(hand, melds).melds, parse_card(taken) if taken else None)
        self.rules, self.first_upcard = rules, upcard

    def _follow_link(self) -> None:
        if link := links.linked(self.host, "hand"):
            rules = links.read_rules(link["rules"]) if "rules" in link else self.rules
            melds = tuple(filter(None, link.get("melds", "").split("-")))
            self._open(link["hand"], melds, rules, link.get("upcard"), link.get("taken"))

    def _change(self, layout: Layout, news: Phrase | None = None) -> None:
        if layout != self.layout:
            self.history.append(self.layout)
        self.layout, self.selected, self.news, self.link = layout, Cards(), news, ""

    def hold(self, cards: CardsLike, news: Phrase | None = None) -> None:
        self._change(self.layout.holding(parse_hand(cards)), news)

    def _selection(self) -> Cards:
        if not self.selected:
            raise AgainstTheRules(say("Tap some cards first."))
        return self.selected

    def on_tap(self, code: str) -> None:
        card = Card(code)
        if card in self.layout.hand:  # a queued tap may be on a card that has gone since
            self.selected, self.news = self.selected.toggled(card), None

    def on_pick(self, code: str) -> None:
        card = Card(code)
        if card not in self.layout.hand and len(self.layout.hand) == FULL_HAND:
            raise AgainstTheRules(say("A hand holds 11 cards at most. Take one out first."))
        self.hold(self.layout.hand.toggled(card))

    def on_type(self, fields: Mapping[str, str]) -> None:
        cards = parse_cards(fields["cards"])
        if not cards:
            raise Unreadable(say("Type some cards first, such as 7C 8C 9C."))
        self.hold(cards, say("Read as {cards}.", cards=cards))

    def on_deal(self) -> None:
        self._change(Layout(by_rank(random.sample(DECK, HAND_SIZE))))

    def on_draw(self) -> None:
        if len(self.layout.hand) == FULL_HAND:
            raise AgainstTheRules(say("You hold 11 cards. Tap one and discard it first."))
        card = random.choice(DECK.without(self.layout.hand))
        self.hold([*self.layout.hand, card], say("You drew {card}.", card=card))

    def on_discard(self) -> None:
        cards = self._selection()
        if len(cards) > 1:
            raise AgainstTheRules(say("A discard is one card. Select just one."))
        if cards[0] is self.layout.taken and not self.rules.return_upcard:
            raise AgainstTheRules(explain.just_taken(cards[0]))
        self.hold(self.layout.hand.without(cards), say("You discarded {cards}.", cards=cards))

    def on_clear(self) -> None:
        self.hold("")

    def on_sort(self, order: str) -> None:
        hand = (by_suit if order == "suit" else by_rank)(self.layout.hand)
        self._change(replace(self.layout, hand=hand))

    def on_group(self) -> None:
        meld = by_rank(self._selection())
        if not is_meld(meld):
            raise AgainstTheRules(explain.meld_verdict(meld))
        melds = (*self.layout.melds_without(meld), meld)
        self._change(replace(self.layout, melds=melds), explain.meld_verdict(meld))

    def on_ungroup(self) -> None:
        self._change(replace(self.layout, melds=self.layout.melds_without(self._selection())))

    def on_best(self) -> None:
        hand, taken = self.layout.hand, None if self.rules.return_upcard else self.layout.taken
        if len(hand) == FULL_HAND and self.show == "knock" and deadwood(hand):
            hand = hand.without(best_discards(hand, taken=taken)[:1])
        melds = arrange(hand).melds
        news = say("These are the best melds.") if melds else say("These cards hold no meld.")
        self._change(replace(self.layout, melds=melds), news)

    def on_undo(self) -> None:
        if not self.history:
            raise AgainstTheRules(say("There is nothing to undo."))
        self.layout, self.selected, self.news, self.link = self.history.pop(), Cards(), None, ""

    def on_link(self) -> None:
        if not self.layout.hand:
            raise AgainstTheRules(say("Choose some cards first."))
        if not self.host.site_url:
            raise AgainstTheRules(
                say(
                    "This course has no public address to link to. To reopen this hand, run {code}",
                    code=f'HandBuilder(cards="{self.layout.hand}")',
                )
            )
        self.link = links.link_to(
            self.host,
            "score-my-hand",
            hand=_packed(self.layout.hand),
            melds="-".join(map(_packed, self.layout.melds)),
            upcard=str(self.first_upcard or ""),
            taken=str(self.layout.taken or ""),
            rules=links.write_rules(self.rules),
        )
        self.copy(self.link, say("Copied."))
        self.news = say("The link below reopens this hand.")

    def spoken_name(self) -> Phrase:
        return say("A hand to arrange")

    def body(self) -> Child:
        return [
            ui.baize(self._rules_line(), self._cards()),
            self._verdict(),
            self._actions(),
            self._editor(),
        ]

    def _rules_line(self) -> Node | None:
        if self.rules == PAGAT:
            return None
        if self.first_upcard:
            text = say(
                "{rules}, first upcard {card}", rules=title(self.rules), card=self.first_upcard
            )
            return ui.heading(text)
        return ui.heading(title(self.rules))

    def _cards(self) -> Node:
        laid = self.layout.arrangement()
        if not self.layout.hand:
            return el("p", say("No cards yet."), class_="gin-empty")
        groups = [
            drawing.group(meld_name(meld), ui.card_buttons(meld, self.selected))
            for meld in laid.melds
        ]
        if laid.unmatched:
            loose = ui.card_buttons(laid.unmatched, self.selected)
            groups.append(drawing.group(words.loose_label(laid, self.show), loose, kind="deadwood"))
        return ui.hand(say("Your hand"), drawing.groups(groups))

    def _verdict(self) -> Node:
        if self.selected:
            verdict, tone = words.about_selection(self.selected)
            return self.status(verdict, tone=tone)
        standing = words.standing(self.layout, self.show, self.rules, self.first_upcard)
        return self.status(self.news, *standing)

    def _actions(self) -> Node:
        melded = len(self.selected.without(self.layout.arrangement().unmatched))
        already = by_rank(self.selected) in self.layout.melds
        if melded and (already or not is_meld(self.selected)):
            first = ui.button(say("Ungroup"), do("ungroup"), main=True, data_key="group")
        else:
            first = ui.button(say("Make a meld"), do("group"), main=True, data_key="group")
        turn = None
        if self.show == "knock" and len(self.layout.hand) == FULL_HAND:
            turn = ui.button(say("Discard"), do("discard"), data_key="turn")
        elif self.show == "knock":
            turn = ui.button(say("Draw a card"), do("draw"), data_key="turn")
        order = "rank" if self.layout.hand == by_suit(self.layout.hand) else "suit"
        sort = say("Sort by rank") if order == "rank" else say("Sort by suit")
        return ui.buttons(
            first,
            turn,
            ui.button(say("Show best"), do("best")),
            ui.button(sort, do("sort", order), data_key="sort"),
            ui.button(say("Undo"), do("undo")),
        ).having(class_="gin-buttons gin-hand-actions")

    def _editor(self) -> Node:
        hand = self.layout.hand
        return ui.drawer(
            say("Choose your own cards"),
            ui.buttons(
                ui.button(say("New hand"), do("deal")), ui.button(say("Clear"), do("clear"))
            ),
            ui.deck(hand),
            ui.form(
                do("type"),
                ui.text_field(
                    say("Or type them"),
                    "cards",
                    str(hand),
                    placeholder=say("7C 8C 9C, queen of hearts"),
                ),
                ui.submit(say("Use these"), main=False),
            ),
            ui.buttons(ui.button(say("Copy link"), do("link"))),
            ui.text_field(say("Link"), "link", self.link, readonly=True) if self.link else None,
            start_open=self.started_empty,
        )


def _packed(cards: Cards) -> str:
    return "".join(card.code for card in cards)
