"""The hand builder: choose cards, group them into melds, and see what the hand is worth."""

import random
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.early import Likely, Subject
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice, upcard_choice
from ginlib.present.hand_builder import view, words
from ginlib.present.hand_builder.draft import KEY, Draft
from ginlib.present.hand_builder.early import likely_taps
from ginlib.present.hand_builder.layout import Layout
from ginlib.rules import explain
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards, by_rank, by_suit
from ginlib.rules.hand import FULL_HAND, arrange, best_discards, deadwood, parse_hand
from ginlib.rules.melds import SMALLEST_MELD, is_meld
from ginlib.rules.notation import CardsLike, parse_cards
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node, el

LEVELS = ("melds", "deadwood", "knock")  # a chapter shows only what has been taught by then
UNDO_STEPS = 200
LONGEST_TYPED = 400  # characters of a link's cards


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
        self.typed: str | None = None  # in the field, and not yet used
        self.layout = Layout.read(cards, (), taken, rules_of(rules), first_upcard)
        self.rules.limit(self.layout.first_upcard)
        self.own_page = follow_link
        # A notebook's kernel outlives a reload, and its cell says which cards to start with.
        self.storing = follow_link and not host.in_notebook
        self.drafts = Saved(host.store, DRAFT, Draft.read, Draft.values)
        usual = self.rules
        if self.storing and (draft := self.drafts.get(KEY)):
            self.layout, self.typed = draft.layout, draft.typed
            self.history.extend(draft.history)
        try:
            if follow_link and (link := links.linked(host, "hand")):
                self._check_typed(link["hand"])
                self._follow(Layout.from_link(link, usual))
        except GinError as error:
            self.problem = error.phrase
        self.started_empty = not self.layout.hand or self.typed is not None

    @property
    def rules(self) -> Rules:
        return self.layout.rules

    def _check_typed(self, cards: str) -> None:
        """A search links whatever was typed. What cannot be read waits in the field."""
        try:
            parse_hand(cards)
        except GinError:
            self.typed = cards[:LONGEST_TYPED]
            self._store()
            self.forget_link()
            raise

    def _follow(self, linked: Layout) -> None:
        replaces = self.layout.hand and self.layout != linked
        news = say("This is the link's hand. Undo brings back the one before it.")
        self._change(linked, news if replaces else None)
        self._store()
        self.forget_link()

    def act(self, message: Mapping[str, Any]) -> None:
        super().act(message)
        self._store()

    def _store(self) -> None:
        if self.storing:
            self.drafts.put(KEY, Draft(self.layout, tuple(self.history), self.typed))

    def _change(self, layout: Layout, news: Phrase | None = None) -> None:
        if layout != self.layout:
            self.history.append(self.layout)
        self._show(layout, news)

    def _show(self, layout: Layout, news: Phrase | None) -> None:
        self.layout, self.selected, self.news, self.link = layout, Cards(), news, ""
        self.typed = self.typed or None  # an emptied field follows the hand again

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
        self.typed = None if fields["cards"] == str(self.layout.hand) else fields["cards"]

    def on_use(self, fields: Mapping[str, str]) -> None:
        self.on_type(fields)
        cards = parse_cards(fields["cards"])
        if not cards:
            raise Unreadable(say("Type some cards first, such as 7C 8C 9C."))
        self.hold(cards, say("Read as {cards}.", cards=cards))
        self.typed = None

    def on_rules(self, key: str) -> None:
        rules = chosen_rules(key)
        upcard = self.layout.first_upcard if rules.needs_upcard else None
        self._change(replace(self.layout, rules=rules, first_upcard=upcard))

    def on_upcard(self, code: str) -> None:
        self._change(replace(self.layout, first_upcard=Card(code) if code else None))

    def on_deal(self) -> None:
        hand = by_rank(random.sample(DECK, HAND_SIZE))
        self._change(replace(self.layout, hand=hand, melds=(), taken=None))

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
        self._meld(self._selection())

    def _meld(self, cards: Iterable[Card]) -> None:
        meld = by_rank(cards)
        if not is_meld(meld):
            raise AgainstTheRules(explain.meld_verdict(meld))
        self._change(self.layout.with_meld(meld), explain.meld_verdict(meld))

    def on_drop(self, onto: str, code: str) -> None:
        """On a card of a meld, it joins that meld. On another card, the two begin one."""
        card, target = Card(code), Card(onto)
        if card not in self.layout.hand or target not in self.layout.hand:
            return
        others = self.layout.meld_of(target) or self.selected.without([card])
        if target not in others:
            others = Cards([target])
        if card in others:
            return
        if self.layout.meld_of(card) and not self.layout.meld_of(target) and len(others) == 1:
            self.on_drop_out(code)
        elif len(others) + 1 >= SMALLEST_MELD:
            self._meld([*others, card])
        else:
            self._change(self.layout.beside(card, target))
            self.selected = by_rank([card, target])

    def on_drop_out(self, code: str) -> None:
        card = Card(code)
        if meld := self.layout.meld_of(card):
            melds = self.layout.melds_without(Cards([card]))
            self._change(replace(self.layout, melds=melds), words.taken_out(card, meld))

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
        self._show(self.history.pop(), None)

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
        self.link = links.link_to(self.host, "score-my-hand", **self.layout.as_link())
        self.copy(self.link, say("Copied."))
        self.news = say("The link below reopens this hand.")

    def foresee(self) -> Iterable[str | Likely]:
        return likely_taps(self.layout, untouched=not self.history)

    def subject(self) -> Subject:
        return Subject(digest=KEY if self.storing else "")

    def spoken_name(self) -> Phrase:
        return say("A hand to arrange")

    def body(self) -> Child:
        return [
            view.hand(self.layout, self.selected, self.show),
            None if self.refused_action == "pick" else self._verdict(),
            self._actions(),
            self._rule_menus() if self.own_page and self.show == "knock" else None,
            keeping.warnings(*self.drafts.troubles(KEY)) if self.storing else None,
            self._editor(),
        ]

    def _verdict(self) -> Node:
        if self.selected:
            verdict, tone = words.about_selection(self.selected)
            return self.status(verdict, tone=tone)
        standing = words.standing(self.layout, self.show)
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

    def _rule_menus(self) -> Node:
        upcard = upcard_choice(say("First upcard"), self.layout.first_upcard)
        menus = [
            rules_choice(self.host.store, self.rules),
            upcard if self.rules.needs_upcard else None,
        ]
        return el("div", menus, class_="gin-form", data_key="rules")

    def _editor(self) -> Node:
        """The deck is a screen tall, so it comes last: the rest stays near the hand and verdict."""
        hand = self.layout.hand
        refusal = self.status() if self.refused_action == "pick" else None
        return ui.drawer(
            say("Choose your own cards"),
            ui.buttons(
                ui.button(say("New hand"), do("deal")),
                ui.button(say("Clear"), do("clear")),
                ui.button(say("Copy link"), do("link")),
            ),
            ui.text_field(say("Link"), "link", self.link, readonly=True) if self.link else None,
            ui.form(
                do("use"),
                ui.text_field(
                    say("Or type them"),
                    "cards",
                    str(hand) if self.typed is None else self.typed,
                    placeholder=say("7C 8C 9C, queen of hearts"),
                ),
                ui.submit(say("Use these"), main=False),
                typing=do("type"),
            ),
            el("div", ui.deck(hand), refusal, class_="gin-picker", data_key="picker"),
            start_open=self.started_empty,
        )
