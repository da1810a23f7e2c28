"""The table: a deal or a whole game, against the computer or between two people."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ginlib.course.games.deal import KeptDeal
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import (
    BOTS,
    OPPONENTS,
    YOU,
    Game,
    fingerprint,
    fresh_seed,
    open_record,
)
from ginlib.course.table.saved import SavedGames
from ginlib.play.bots import bot
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.presenter import Host, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice, rules_key
from ginlib.present.table import felt, new_game, panels, results
from ginlib.present.table.felt import Screen
from ginlib.present.table.play import Playing
from ginlib.present.table.record import Replay
from ginlib.rules.cards import Cards
from ginlib.rules.moves import Move, Verb
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node

if TYPE_CHECKING:  # the coach is loaded when it is first asked, to keep the page's start quick
    from ginlib.present.table.review import Review

JUDGED_AT_ONCE = 3  # decisions


class Table(Playing):
    """The store has the game, so every tab that shows this table shows the same one."""

    name = "table"

    def __init__(
        self,
        host: Host,
        rules: Rules | str | Mapping[str, object] = "pagat",
        follow_link: bool = False,
        opponent: str = "simple",
        one_deal: bool = False,
        save_as: str = "",
        deal_at_once: bool = False,
    ) -> None:
        super().__init__(host)
        if opponent not in OPPONENTS:
            raise Unreadable(
                say(
                    'There is no opponent called "{typed}". Choose one of: {known}.',
                    typed=excerpt(opponent),
                    known=Series(tuple(OPPONENTS)),
                )
            )
        rules = rules_of(rules)
        self.setup = new_game.Setup(rules, opponent, one_deal)
        self._own_rules = {rules: say("This page's rules")}
        self._slot = fingerprint(save_as or ("play" if follow_link else rules_key(rules)))
        self.saved = SavedGames(host.store, self._learner(), self._slot)
        self.kept = KeptDeals(host.store, self.saved.learner)
        self._linked = follow_link and "rules" in host.link
        self._at_once = deal_at_once and opponent in BOTS and not self._linked
        self.deleting = ""  # the key of an earlier game, while the table asks
        self.panel = ""  # a key of panels.TITLES, "record", or none for the game itself
        self.replay: Replay | None = None
        self.review: Review | None = None
        self.news: Phrase | None = None  # what the last action did, if it does not show
        self._refresh()
        if game := self.saved.game:
            self.setup = new_game.Setup.of(game)
            self._own_rules.setdefault(game.match.rules, say("The last game's rules"))
        if follow_link:
            try:
                self._follow_link()
            except GinError as error:
                self.problem = error.phrase

    def _learner(self) -> str:
        return journal_of(self.host.store).read().current.id

    def _follow_link(self) -> None:
        if link := links.linked(self.host, "rules"):
            wanted, game = links.read_rules(link["rules"]), self.saved.game
            self.setup = replace(self.setup, rules=wanted)
            self._own_rules = {wanted: say("The link's rules")} | self._own_rules
            if game and game.match.rules != wanted:
                self.panel = "new" if game.over else "link"

    def _leave_link(self) -> None:
        """The learner has chosen, so a reload must not bring the link's rules back."""
        if self._linked:
            self._linked = False
            self.forget_link()

    def _refresh(self) -> bool:
        """Follow the store, where another tab or another learner may have put another game."""
        before = self.saved.game
        if (learner := self._learner()) != self.saved.learner:
            self.saved = SavedGames(self.host.store, learner, self._slot)
            self.kept = KeptDeals(self.host.store, learner)
        self.saved.refresh()
        if changed := self.saved.game is not before:
            self._afresh()
        return changed

    def tidy(self) -> None:
        super().tidy()
        self.hint: list[Phrase] = []

    def _afresh(self) -> None:
        self.tidy()
        self.panel, self.replay, self.looking = "", None, None

    def act(self, message: Mapping[str, Any]) -> None:
        self.news = None
        if message["do"][0] != "hint":
            self.hint, self.advised = [], None
        if not self._refresh():
            super().act(message)
        elif message["do"][0] not in ("computer", "deal_at_once", "judge"):
            self.problem = say("This game has moved on in another window. Here it is now.")

    @property
    def game(self) -> Game:
        if self.saved.game is None:
            raise AgainstTheRules(say("Deal the cards first."))
        return self.saved.game

    def keep(self, game: Game) -> None:
        self.saved.save(game)
        if game.match.deal.result and not game.two_people and not self.saved.practising:
            self.kept.add(game)

    def _just_kept(self) -> KeptDeal | None:
        """The deal on the table, once it has ended."""
        game = self.saved.game
        if game and game.match.deal.result and not game.two_people:
            return self.kept.named(KeptDeal.of(game, 0).id)
        return None

    def on_judge(self) -> None:
        """While the result is being read, in steps so short that no tap has to wait for one."""
        if (deal := self._just_kept()) and deal.verdicts is None:
            self.kept.judge(deal, JUDGED_AT_ONCE)

    def computer_move(self, view: View) -> Move:
        return bot(self.game.opponent, self.game.luck).choose(view)

    @property
    def showing(self) -> str:
        if self.panel or self.saved.game:
            return self.panel
        return "shuffling" if self._at_once and not self.saved.troubles() else "new"

    def on_show(self, panel: str) -> None:
        if not panel and self.saved.game:
            self._leave_link()
        self.panel, self.deleting = panel, ""
        self.focus(f"stage-{self._screen().kind}" if panel else "action-1")

    def on_opponent(self, opponent: str) -> None:
        self.setup = replace(self.setup, opponent=opponent)

    def on_rules(self, key: str) -> None:
        self.setup = replace(self.setup, rules=chosen_rules(key))
        self._leave_link()

    def on_length(self, length: str) -> None:
        self.setup = replace(self.setup, one_deal=length == "deal")

    def on_names(self, fields: Mapping[str, str]) -> None:
        self.setup = replace(self.setup, names=(fields["name-0"], fields["name-1"]))

    def on_start(self) -> None:
        if self.showing != "new":  # tapped before Python had found the saved game
            return
        self.saved.begin(self.setup.dealt(fresh_seed()))
        self._sit_down()

    def on_deal_at_once(self) -> None:
        """The first view may not depend on chance, so it asks for this by itself."""
        if self.showing == "shuffling":
            self.saved.offer(self.setup.dealt(fresh_seed()))

    def on_play_again(self) -> None:
        if (game := self.game).over and not self.saved.practising:
            self.setup = new_game.Setup.of(game)
            self.saved.begin(self.setup.dealt(fresh_seed()))
            self._afresh()

    def _sit_down(self) -> None:
        self._afresh()
        self._leave_link()
        self.focus("felt")

    def on_next_deal(self) -> None:
        self.keep(self.game.next_deal())
        self._afresh()

    def on_bring_back(self, key: str) -> None:
        self.saved.bring_back(key)
        self._sit_down()

    def on_ask_to_delete(self, key: str) -> None:
        self.deleting = key
        self.focus("action-1")

    def on_delete(self, key: str) -> None:
        self.saved.delete(key)
        self.on_show("earlier")

    def on_save_record(self) -> None:
        self.download("gin-rummy-game.toml", self.game.record(), "application/toml")
        if self.game.match.deal.result is None:
            self.news = say("The record shows every card, so do not read it before this deal ends.")

    def on_save_damaged(self, older: bool) -> None:
        texts = self.saved.unreadable(older=older)
        self.download("damaged-game.txt", "\n\n".join(texts), "text/plain")

    def on_open(self, files: Sequence[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files)[:1]:
            game, known = open_record(upload.content(), self.setup.opponent)
            self.replay = Replay(game, from_file=True, opponent_known=known)
            self.on_show("record")

    def on_replay(self) -> None:
        match = self.game.match
        last = len(match.deals) - (1 if match.deal.result else 2)
        self.replay = Replay(self.game, index=max(last, 0))
        self.on_show("record")

    def on_replay_step(self, by: int) -> None:
        self.replay = self.replay and self.replay.stepped(by)

    def on_replay_deal(self, index: str) -> None:
        self.replay = self.replay and replace(self.replay, index=int(index), count=0)

    def on_replay_move(self, count: str) -> None:
        self.replay = self.replay and replace(self.replay, count=int(count))

    def on_replay_opponent(self, opponent: str) -> None:
        if self.replay and not self.replay.opponent_known:
            self.replay = replace(self.replay, whole=replace(self.replay.whole, opponent=opponent))

    def on_resume(self) -> None:
        if self.replay and self.replay.from_file:
            self.saved.begin(self.replay.whole)
            self._sit_down()

    def on_again_from(self, index: int, count: int) -> None:
        game = self.replay.whole if self.replay and self.panel == "record" else self.game
        self.saved.practise(game.again_from(index, count))
        self._sit_down()

    def on_stop_practising(self) -> None:
        self.saved.stop_practising()
        self._sit_down()

    def on_hint(self) -> None:
        from ginlib.play.analysis import analyse
        from ginlib.play.coach.advice import hint

        if self.hint:
            self.hint, self.advised = [], None
            return
        analysis = analyse(self.own_view(), self.game.opponent)
        self.hint, self.advised = hint(analysis), analysis.best.move.verb
        self.selected = Cards(filter(None, [analysis.best.move.card]))

    def on_review(self, player: int) -> None:
        from ginlib.present.table.review import Review

        if self.game.match.deal.result:
            self.review = Review(self.game, player)
            self.on_show("review")

    def on_review_more(self) -> None:
        if self.review:
            self.review.work()

    def helps(self) -> list[Node]:
        return [ui.button(say("Hint"), do("hint"), aria_pressed=bool(self.hint))]

    def after_deal(self) -> list[Node]:
        review = ui.button(say("Review"), do("review", YOU))
        if self.saved.practising:
            onward = ui.button(say("Back to the game"), do("stop_practising"), main=True)
        elif self.game.one_deal:
            return [review, *panels.play_again()]
        elif self.game.over:
            onward = ui.button(say("Final score"), do("show", "over"), main=True)
        else:
            onward = ui.button(say("Next deal"), do("next_deal"), main=True)
        return [review, onward]

    def _screen(self) -> Screen:
        match self.showing:
            case "new":
                rules = rules_choice(
                    self.host.store, self.setup.rules, self._own_rules, label=say("Rules")
                )
                return new_game.screen(self.setup, rules, self.saved)
            case "shuffling":
                return new_game.shuffling(self.setup.opponent)
            case "over" if (winner := self.game.match.sheet.winner) is not None:
                return panels.game_over(self.game, winner)
            case "menu":
                return panels.menu(self.saved)
            case "earlier":
                return panels.earlier_games(self.saved, self.deleting)
            case "rules":
                game = self.saved.game
                return panels.rules_in_play(game.match.rules if game else self.setup.rules)
            case "score":
                return panels.score(self.game)
            case "link":
                return panels.link_question(self.game, self.setup.rules)
            case "record" if self.replay:
                return self.replay.screen()
            case "review" if self.review:
                return self.review.screen()
        screen = self.screen()
        if self.hint:
            return screen._replace(kind="hint", lines=[self.hint[0], self.hint[1:]])
        if self.game.match.deal.result:
            return screen._replace(lines=[*screen.lines, results.game_result(self.game)])
        return screen

    def _top(self) -> list[Node]:
        showing = self.showing
        if showing == "record" and self.replay:
            title = self.replay.menus()
        elif showing == "shuffling":
            title = panels.heading(panels.TITLES["new"])
        elif showing:
            title = panels.heading(panels.TITLES[showing])
        elif self.saved.practising:
            title = panels.heading(say("Practice: no score is kept"))
        else:
            title = panels.score_line(self.game)
        at_table = showing in ("", "new", "shuffling")
        label, to = (say("Menu"), "menu") if at_table else (say("Close"), "")
        return [title, ui.button(label, do("show", to), data_key="menu")]

    def body(self) -> Child:
        self._refresh()
        screen = self._screen()
        status = self.status(self.news, *screen.lines, tone=screen.tone)
        unsaid = [each for each in self.saved.troubles() if each not in screen.lines]
        table = felt.felt(screen, self._top(), status)
        if self.advised in (Verb.TAKE, Verb.DRAW):
            table = felt.cued(table, "pile" if self.advised is Verb.TAKE else "stock")
        unjudged = not self.showing and (deal := self._just_kept()) and deal.verdicts is None
        return [
            table,
            felt.timer(do("judge"), self.pause) if unjudged else None,
            keeping.whose(self.host),
            keeping.troubles(self.host, *unsaid),
        ]
