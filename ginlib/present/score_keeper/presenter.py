"""The score sheet for two people with real cards and one phone.

The game lives in the store and is read afresh for every action, so two tabs share it.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ginlib.course.house_rules import agreed_rules
from ginlib.course.score_keeper.game import Ending, ScoredGame, read_name
from ginlib.course.score_keeper.saved import SavedSheets, number_of, read_game, write_game
from ginlib.present.core import controls as ui
from ginlib.present.core import links
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.house_rules import view as rules_card
from ginlib.present.score_keeper import view as parts
from ginlib.present.score_keeper.ending_form import EndingForm
from ginlib.present.score_keeper.sheet import scored, standing
from ginlib.present.score_keeper.view import names_in
from ginlib.rules.cards import Card
from ginlib.rules.presets import PAGAT, rules_of
from ginlib.rules.rule_set import Rules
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
        self.games = SavedSheets(host.store)
        self.offered = None if rules is None else rules_of(rules)  # for the next game to begin
        self.form = EndingForm()
        self.forms_used = 0  # a new number gives empty fields
        self.correcting: tuple[int, int] | None = None  # which deal, and the stamp of its sheet
        self.corrected_upcard: Card | None = None
        self.news: list[Phrase] = []
        self.undo: tuple[str, str, str | None] | None = None  # key, text before and after
        try:
            if follow_link and (link := links.linked(host, "rules")):
                self.offered = links.read_rules(link["rules"])
        except GinError as error:
            self.problem = error.phrase

    def _open(self) -> tuple[str, ScoredGame]:
        """The game on show and its key. One that cannot be read is left alone for a new one."""
        key = self.games.open_key()
        game = self.games.read(key) if key else None
        if key is None or not isinstance(game, ScoredGame):
            key, game = self.games.new_key(), ScoredGame(agreed_rules(self.host.store) or PAGAT)
        if self.offered and not game.endings:
            game = replace(game, rules=self.offered)
        return key, game

    def _stamp(self) -> int:
        """Tells a sheet from what it becomes, so that a second tap or an old tab does no harm."""
        key, game = self._open()
        return zlib.crc32(repr((key, game.rules, game.endings)).encode())

    def _as_seen(self, stamp: int) -> tuple[str, ScoredGame]:
        if stamp != self._stamp():
            raise AgainstTheRules(
                say("The sheet has just changed. Look at it below, and try again if need be.")
            )
        return self._open()

    def _save(self, key: str, game: ScoredGame) -> None:
        self.host.store.write(key, write_game(game))
        self.games.open(key)
        if game.endings and game.rules == self.offered:
            self.offered = None

    def _change(self, key: str, game: ScoredGame | None, *news: Phrase) -> None:
        """A change that Undo can take back. `None` deletes the game."""
        # The game as shown: until its first deal, a link's rules are not in the store.
        before = write_game(self._open()[1]) if game else self.host.store.read(key) or ""
        if game:
            self._save(key, game)
        else:
            self.host.store.delete(key)
        self._clear_form(*news)
        self.undo = (key, before, self.host.store.read(key))

    def _clear_form(self, *news: Phrase) -> None:
        self.form, self.correcting = EndingForm(by_hands=self.form.by_hands), None
        self.forms_used += 1
        self.news = list(news)

    def on_name(self, player: int, typed: str) -> None:
        key, game = self._open()
        names = list(game.names)
        names[player] = read_name(typed)
        game = replace(game, names=tuple(names))
        if len({str(name).casefold() for name in names_in(game)}) == 1:
            raise Unreadable(say("Both players would have the same name. Add an initial to one."))
        self._save(key, game)

    def on_first_dealer(self, player: str) -> None:
        key, game = self._open()
        self._save(key, replace(game, first_dealer=int(player)))

    def on_rules(self, name: str) -> None:
        key, game = self._open()
        if game.endings:
            raise AgainstTheRules(
                say("The rules cannot change in the middle of a game. Start a new game.")
            )
        if rules := parts.rule_sets(game, self.host.store).get(name):
            self.offered = None
            self._save(key, replace(game, rules=rules))

    def on_knocker(self, answer: int) -> None:
        self.form.knocker = answer

    def on_big_gin(self) -> None:
        self.form.big_gin = not self.form.big_gin

    def on_by_hands(self) -> None:
        self.form.by_hands = not self.form.by_hands

    def on_upcard(self, code: str) -> None:
        upcard = Card(code) if code else None
        if self.correcting:
            self.corrected_upcard = upcard
        else:  # stored, since a phone may well reload the page while the deal is played
            key, game = self._open()
            self._save(key, replace(game, upcard=upcard))

    def on_add(self, stamp: int, fields: Mapping[str, str]) -> None:
        key, game = self._as_seen(stamp)
        ending = self.form.read(fields, game.rules, names_in(game), game.upcard)
        self._change(key, replace(game, endings=(*game.endings, ending), upcard=None))

    def on_correct(self, stamp: int, index: int) -> None:
        was = self._as_seen(stamp)[1].endings[index]
        self._clear_form()
        self.form, self.correcting = EndingForm.correcting(was), (index, stamp)
        self.corrected_upcard = was.first_upcard
        self.focus("form-heading")

    def on_save(self, stamp: int, index: int, fields: Mapping[str, str]) -> None:
        _, game = self._as_seen(stamp)
        ending = self.form.read(fields, game.rules, names_in(game), self.corrected_upcard)
        corrected = say("Deal {number} is corrected.", number=index + 1)
        self._rewrite(index, [ending], corrected, *_result(ending, game))

    def on_delete(self, stamp: int, index: int) -> None:
        self._as_seen(stamp)
        self._rewrite(index, [], say("Deal {number} is deleted.", number=index + 1))

    def _rewrite(self, index: int, instead: list[Ending], *news: Phrase) -> None:
        key, game = self._open()
        endings = (*game.endings[:index], *instead, *game.endings[index + 1 :])
        self._change(key, replace(game, endings=endings), *news)

    def on_cancel(self) -> None:
        self._clear_form()

    def on_undo(self) -> None:
        if not (undo := self._undoable()):
            raise AgainstTheRules(say("There is nothing to undo."))
        key, before, _ = undo
        self.host.store.write(key, before)
        self.undo = None
        self._clear_form(say("The last change is undone."))

    def _undoable(self) -> tuple[str, str, str | None] | None:
        current = self.undo and self.host.store.read(self.undo[0]) == self.undo[2]
        return self.undo if current else None

    def on_new_game(self, stamp: int, how: str) -> None:
        """`how` is "same" for the same rules, "offered", or "surplus" to carry deals over."""
        _, game = self._as_seen(stamp)
        rules = self.offered if how == "offered" and self.offered else game.rules
        endings = game.surplus if how == "surplus" else ()
        dealer = game.sheet.dealer(game.first_dealer)
        self._save(self.games.new_key(), ScoredGame(rules, game.names, dealer, endings))
        self.offered = self.undo = None
        self._clear_form(say("A new game has begun. The last one is under Saved games."))
        self.focus("form-heading")

    def on_carry_on(self) -> None:
        self.offered = None

    def on_reopen(self, key: str) -> None:
        if isinstance(game := self.games.read(key), GinError):
            raise game
        self.games.open(key)
        self.offered = self.undo = None
        self._clear_form(say("Sheet {number} is open.", number=number_of(key)))
        self.focus("verdict")

    def on_forget(self, key: str) -> None:
        if self.host.store.read(key) is not None:
            self._change(key, None, say("Sheet {number} is deleted.", number=number_of(key)))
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
            stored = self.games.keys()
            key = next((k for k in stored if self.games.read(k) == game), self.games.new_key())
            self._save(key, game)
            self.on_reopen(key)

    def on_print(self) -> None:
        self.print_part()

    def body(self) -> Child:
        key, game = self._open()
        stamp = self._stamp()
        if self.correcting and self.correcting[1] != stamp:
            self._clear_form()  # another tab changed the sheet, so this may be another deal now
        return [
            parts.offer(game, self.offered, stamp),
            None if game.endings else parts.setup(game, self.host.store),
            self._form(game, stamp) if self.correcting or not game.sheet.over else None,
            self.status(*self._verdict(game), tone="good" if game.sheet.over else "plain").having(
                data_key="verdict"
            ),
            [
                ui.note(text).having(class_="gin-warning")
                for text in parts.warnings(self.host.store, self.games)
            ],
            parts.last_showdown(game),
            parts.sheet(game, stamp),
            parts.surplus(game, stamp),
            ui.buttons(
                ui.button(say("Undo"), do("undo")) if self._undoable() else None,
                ui.button(say("Print"), do("print")),
                ui.button(say("New game"), do("new_game", stamp, "same"), main=game.sheet.over)
                if game.endings
                else None,
            ),
            ui.drawer(say("Players"), parts.setup(game, self.host.store)) if game.endings else None,
            ui.drawer(say("The rules of this game"), rules_card.table(game.rules)),
            parts.saved_games(self.games, key),
        ]

    def _form(self, game: ScoredGame, stamp: int) -> Node:
        other_way = say("Type two totals") if self.form.by_hands else say("Type the hands")
        switch = ui.button(other_way, do("by_hands"))
        if self.correcting:
            index, upcard = self.correcting[0], self.corrected_upcard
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
                self.form.fields(game.rules, names_in(game), upcard),
                data_key=f"fields-{self.forms_used}",
            ),
            ui.buttons(buttons),
        ).having(class_="gin-ending", data_key="form")

    def _verdict(self, game: ScoredGame) -> list[object]:
        if not game.endings:
            rule = rules_card.told(game.rules, "first_dealer")
            return [self.news or say("Who deals first? {rule}.", rule=rule)]
        ending = self.form.was or game.endings[len(game.sheet.lines) - 1]
        return [self.news or _result(ending, game), standing(game.sheet, names_in(game))]


def _result(ending: Ending, game: ScoredGame) -> list[Phrase]:
    return [scored(ending.line(game.rules), names_in(game)), *ending.reasons(game.rules)]
