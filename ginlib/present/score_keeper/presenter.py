"""The score sheet for two people with real cards and one phone.

The game lives in the store and is read afresh for every action, so two tabs share it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from ginlib.course.house_rules import agreed_rules
from ginlib.course.score_keeper.game import Ending, ScoredGame, read_name
from ginlib.course.score_keeper.saved import SavedSheets, number_of, read_game, stamp_of, write_game
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import chosen_rules
from ginlib.present.house_rules import view as rules_card
from ginlib.present.score_keeper import view as parts
from ginlib.present.score_keeper.draft import KEY, Correction, Draft
from ginlib.present.score_keeper.ending_form import EndingForm
from ginlib.present.score_keeper.sheet import scored, standing
from ginlib.present.score_keeper.view import names_in
from ginlib.rules.cards import Card
from ginlib.rules.presets import PAGAT, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.scoring import PLAYERS
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable
from ginlib.text.markup import Child, Node, el


class ScoreKeeper(Presenter):
    name = "score-keeper"

    def __init__(
        self,
        host: Host,
        rules: Rules | str | Mapping[str, object] | None = None,
        follow_link: bool = False,
    ) -> None:
        super().__init__(host)
        self.sheets = SavedSheets(host.store)
        self.drafts = Saved(host.store, DRAFT, Draft.read, Draft.values)
        self.draft = deepcopy(self.drafts.get(KEY)) or Draft()
        self.offered = None if rules is None else rules_of(rules)  # for the next game to begin
        self.linked = follow_link and "rules" in host.link
        self.forms_used = 0  # a new number gives new fields
        self.news: list[Phrase] = []
        self.dropped: list[int] = []  # the deals whose unsaved corrections have just gone
        self._finish_names()
        try:
            if follow_link and (link := links.linked(host, "rules")):
                self._follow(links.read_rules(link["rules"]))
        except GinError as error:
            self.problem = error.phrase

    def _finish_names(self) -> None:
        """A reload leaves the field that was being typed in. A name that is refused stays there."""
        for player in PLAYERS:
            if (typed := self.draft.names.get(f"name{player}")) is not None:
                with suppress(GinError):
                    self.on_name(player, typed)
                self.drafts.put(KEY, deepcopy(self.draft))

    def _follow(self, rules: Rules) -> None:
        self.offered = rules
        key, game = self._open()
        if game.rules == rules:
            self._save(key, game)

    def act(self, message: Mapping[str, Any]) -> None:
        before, told, self.dropped = deepcopy(self.draft), self.dropped, []
        self._drop_stale_corrections()
        super().act(message)
        self._drop_stale_corrections()
        if told or self.draft != before:
            self.drafts.put(KEY, deepcopy(self.draft))

    def _open(self) -> tuple[str, ScoredGame]:
        """The game on show and its key. One that cannot be read is left alone for a new one."""
        key = self.sheets.open_key()
        game = self.sheets.get(key) if key else None
        if key is None or game is None:
            key, game = self.sheets.new_key(), ScoredGame(agreed_rules(self.host.store) or PAGAT)
        if self.offered and not game.endings:
            game = replace(game, rules=self.offered)
        return key, game

    def _as_shown(self, stamp: int) -> tuple[str, ScoredGame]:
        key, game = self._open()
        if stamp != stamp_of(key, game):
            raise AgainstTheRules(
                say("The sheet has just changed. Look at it, and try again if need be.")
            )
        return key, game

    def _save(self, key: str, game: ScoredGame) -> None:
        self.sheets.put(key, game)
        if game.rules == self.offered:
            self._end_offer()

    def _end_offer(self) -> None:
        """Offered rules are stored or turned down, so a reload must not bring them back."""
        if self.linked:
            self.forget_link()
        self.offered, self.linked = None, False

    def _drop_stale_corrections(self) -> None:
        """A correction stands for as long as its deal does, which another tab may change too."""
        key, game = self._open()
        deals = dict(enumerate(game.endings)) if key == self.draft.sheet else {}
        for index, correction in list(self.draft.corrections.items()):
            if index not in deals or EndingForm.correcting(deals[index]) != correction.was:
                del self.draft.corrections[index]
                if correction.begun:
                    self.dropped.append(index)
        if self.draft.correcting not in self.draft.corrections:
            self.draft.correcting = None

    def _new_fields(self, *news: Phrase) -> None:
        self.draft.correcting = None
        self.forms_used += 1
        self.news = list(news)

    def on_type_names(self, fields: Mapping[str, str]) -> None:
        stored = {f"name{player}": name for player, name in enumerate(self._open()[1].names)}
        self.draft.names = {name: text for name, text in fields.items() if text != stored[name]}

    def on_name(self, player: int, typed: str) -> None:
        key, game = self._open()
        names = list(game.names)
        names[player] = read_name(typed)
        game = replace(game, names=tuple(names))
        if len({str(name).casefold() for name in names_in(game)}) == 1:
            raise Unreadable(say("Both players would have the same name. Add an initial to one."))
        self._save(key, game)
        self.draft.names.pop(f"name{player}", None)

    def on_first_dealer(self, player: str) -> None:
        key, game = self._open()
        self._save(key, replace(game, first_dealer=int(player)))

    def on_rules(self, chosen: str) -> None:
        key, game = self._open()
        if game.endings:
            raise AgainstTheRules(
                say("The rules cannot change in the middle of a game. Start a new game.")
            )
        self._end_offer()
        self._save(key, replace(game, rules=chosen_rules(chosen)))

    def on_type(self, forms_used: int, index: int | None, fields: Mapping[str, str]) -> None:
        if (forms_used, index) == (self.forms_used, self.draft.correcting):  # still on show
            self.draft.form.typed = dict(fields)

    def on_knocker(self, answer: int) -> None:
        self.draft.form.knocker = answer

    def on_big_gin(self) -> None:
        self.draft.form.big_gin = not self.draft.form.big_gin

    def on_by_hands(self) -> None:
        self.draft.form.by_hands = not self.draft.form.by_hands

    def on_upcard(self, code: str) -> None:
        upcard = Card(code) if code else None
        if self.draft.correcting is None:
            key, game = self._open()
            self._save(key, replace(game, upcard=upcard))
        else:
            self.draft.form.upcard = upcard

    def on_add(self, stamp: int, fields: Mapping[str, str]) -> None:
        key, game = self._as_shown(stamp)
        form = self.draft.next_deal
        form.typed = dict(fields)
        ending = form.read(game.rules, names_in(game), game.upcard)
        added = replace(game, endings=(*game.endings, ending), upcard=None)
        self.sheets.change(key, game, added)
        if game.rules == self.offered:
            self._end_offer()
        self.draft.next_deal = EndingForm(by_hands=form.by_hands)
        self._new_fields()

    def on_correct(self, stamp: int, index: int) -> None:
        key, game = self._as_shown(stamp)
        was = EndingForm.correcting(game.endings[index])
        self._new_fields()
        self.draft.corrections.setdefault(index, Correction(was, deepcopy(was)))
        self.draft.correcting, self.draft.sheet = index, key
        self.focus("form-heading")

    def on_save(self, stamp: int, index: int, fields: Mapping[str, str]) -> None:
        _, game = self._as_shown(stamp)
        form = self.draft.form
        form.typed = dict(fields)
        ending = form.read(game.rules, names_in(game), form.upcard)
        corrected = say("Deal {number} is corrected.", number=index + 1)
        self._rewrite(index, [ending], corrected, *_result(ending, game))

    def on_delete(self, stamp: int, index: int) -> None:
        self._as_shown(stamp)
        self._rewrite(index, [], say("Deal {number} is deleted.", number=index + 1))

    def _rewrite(self, index: int, instead: list[Ending], *news: Phrase) -> None:
        key, game = self._open()
        endings = (*game.endings[:index], *instead, *game.endings[index + 1 :])
        self.sheets.change(key, game, replace(game, endings=endings))
        self.on_cancel()
        self.news = list(news)

    def on_cancel(self) -> None:
        if self.draft.correcting is not None:
            del self.draft.corrections[self.draft.correcting]
        self._new_fields()

    def on_undo(self) -> None:
        key, game = self._open()
        if not (change := self.sheets.last_change(key, game)):
            raise AgainstTheRules(say("There is nothing to undo."))
        self.sheets.undo(change, game)
        if change.after is None:
            self.news = [say("Sheet {number} is back.", number=number_of(change.key))]
        else:
            self._new_fields(say("The last change is undone."))

    def on_new_game(self, stamp: int, how: str) -> None:
        """`how` is "same" for the same rules, "offered", or "surplus" to carry deals over."""
        _, game = self._as_shown(stamp)
        rules = self.offered if how == "offered" and self.offered else game.rules
        endings = game.surplus if how == "surplus" else ()
        dealer = game.sheet.dealer(game.first_dealer)
        self._save(self.sheets.new_key(), ScoredGame(rules, game.names, dealer, endings))
        self._end_offer()
        self._new_fields(say("A new game has begun. The last one is under Saved games."))
        self.focus("form-heading")

    def on_carry_on(self) -> None:
        self._end_offer()

    def on_reopen(self, key: str) -> None:
        if self.sheets.get(key) is None:
            raise AgainstTheRules(say("That sheet is no longer here."))
        self.sheets.open(key)
        self._end_offer()
        self.draft.names = {}
        self._new_fields(say("Sheet {number} is open.", number=number_of(key)))
        self.focus("verdict")

    def on_delete_sheet(self, key: str) -> None:
        self.sheets.delete(key)
        self.news = [say("Sheet {number} is deleted. Undo brings it back.", number=number_of(key))]
        self.focus("verdict")

    def on_download(self, key: str) -> None:
        text = self.host.store.read(key)
        if text is None:
            text = write_game(self._open()[1])
        self.download(f"gin-score-sheet-{number_of(key)}.json", text)

    def on_upload(self, files: Sequence[Mapping[str, Any]]) -> None:
        self.focus("verdict")
        for upload in ui.uploads(files)[:1]:
            game = read_game(upload.content())
            same = (key for key in self.sheets.every_key() if self.sheets.get(key) == game)
            key = next(same, self.sheets.new_key())
            self.sheets.put(key, game)
            self.on_reopen(key)

    def on_print(self) -> None:
        self.print_part()

    def body(self) -> Child:
        key, game = self._open()
        stamp = stamp_of(key, game)
        self._drop_stale_corrections()
        setup = parts.setup(game, self.draft.names, self.host.store)
        finished = game.sheet.over and self.draft.correcting is None
        return [
            parts.offer(game, self.offered, stamp),
            None if game.endings else setup,
            None if finished else self._form(game, stamp),
            self.status(
                *self._verdict(game), *self._unsaved(), tone="good" if game.sheet.over else "plain"
            ).having(data_key="verdict"),
            parts.not_kept(key) if self.host.store.trouble else None,
            keeping.warnings(
                *parts.unreadable(self.sheets),
                *(self.sheets.troubles() or self.drafts.troubles(KEY)),
            ),
            parts.last_showdown(game),
            parts.sheet(game, stamp),
            parts.surplus(game, stamp),
            ui.buttons(
                ui.button(say("Undo"), do("undo")) if self.sheets.last_change(key, game) else None,
                ui.button(say("Print"), do("print")),
                ui.button(say("New game"), do("new_game", stamp, "same"), main=game.sheet.over)
                if game.endings
                else None,
            ),
            ui.drawer(say("Players"), setup) if game.endings else None,
            ui.drawer(say("The rules of this game"), rules_card.table(game.rules)),
            parts.saved_games(self.sheets, key),
        ]

    def _form(self, game: ScoredGame, stamp: int) -> Node:
        form, index = self.draft.form, self.draft.correcting
        other_way = say("Type two totals") if form.by_hands else say("Type the hands")
        switch = ui.button(other_way, do("by_hands"))
        if index is not None:
            upcard = form.upcard
            heading, action = say("Correct deal {n}", n=index + 1), do("save", stamp, index)
            buttons = [
                ui.submit(say("Save the correction")),
                switch,
                ui.button(say("Delete this deal"), do("delete", stamp, index)),
                ui.button(say("Cancel"), do("cancel")),
            ]
        else:
            dealer = names_in(game)[game.sheet.dealer(game.first_dealer)]
            heading = say("Deal {n}. Dealer: {name}", n=len(game.endings) + 1, name=dealer)
            action, upcard = do("add", stamp), game.upcard
            buttons = [ui.submit(say("Add to the sheet")), switch]
        return ui.form(
            action,
            el("p", heading, class_="gin-title", data_key="form-heading"),
            el(
                "div",
                form.fields(game.rules, names_in(game), upcard),
                data_key=f"fields-{self.forms_used}",
            ),
            ui.buttons(buttons),
            typing=do("type", self.forms_used, index),
        ).having(class_="gin-ending", data_key="form")

    def _unsaved(self) -> list[Phrase]:
        """About the corrections that are not on show."""
        return [
            say(
                "The sheet has changed, so your unsaved correction of deal {n} is gone.",
                n=index + 1,
            )
            for index in self.dropped
        ] + [
            say(
                "Your correction of deal {n} is not saved yet. Tap that deal to go on.", n=index + 1
            )
            for index, correction in self.draft.corrections.items()
            if correction.begun and index != self.draft.correcting
        ]

    def _verdict(self, game: ScoredGame) -> list[object]:
        if not game.endings:
            rule = rules_card.told(game.rules, "first_dealer")
            return [self.news or say("Who deals first? {rule}.", rule=rule)]
        index = self.draft.correcting
        ending = game.endings[len(game.sheet.lines) - 1 if index is None else index]
        return [self.news or _result(ending, game), standing(game.sheet, names_in(game))]


def _result(ending: Ending, game: ScoredGame) -> list[Phrase]:
    return [scored(ending.line(game.rules), names_in(game)), *ending.reasons(game.rules)]
