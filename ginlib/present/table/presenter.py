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
    check_opponent,
    fingerprint,
    fresh_seed,
    open_record,
)
from ginlib.course.table.saved import SavedGames
from ginlib.play.bots import bot
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice, rules_key
from ginlib.present.exercises.results import TODAY, today_place
from ginlib.present.table import deal_link, felt, finished, new_game, panels, results
from ginlib.present.table.felt import Screen
from ginlib.present.table.play import Playing
from ginlib.present.table.record import Replay
from ginlib.rules.cards import Cards
from ginlib.rules.moves import Move, Verb
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, GinError
from ginlib.text.markup import Child, Node

if TYPE_CHECKING:  # the coach is loaded when it is first asked, to keep the page's start quick
    from ginlib.present.table.comparison import Comparison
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
        check_opponent(opponent, OPPONENTS)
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
        self.comparison: Comparison | None = None
        self.sending: Game | None = None  # the deal whose link is shown
        self.invitation: Game | Phrase | None = None  # a friend's deal, or what ails its link
        self.listed = finished.LISTED_AT_ONCE
        self.came_from: dict[str, str] = {}  # for a panel, the one that its Back leads to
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
        if deal_link.NAME in self.host.link:
            self._invite()
        elif (link := links.linked(self.host, "show")) and link["show"] == "deals":
            self.panel, self._linked = "deals", True
        elif link := links.linked(self.host, "rules"):
            wanted, game = links.read_rules(link["rules"]), self.saved.game
            self.setup = replace(self.setup, rules=wanted)
            self._own_rules = {wanted: say("The link's rules")} | self._own_rules
            if game and game.match.rules != wanted:
                self.panel = "new" if game.over else "link"

    def _invite(self) -> None:
        try:
            sent = deal_link.read_link(self.host)
        except GinError as error:
            self.invitation, self._linked = error.phrase, True
            return
        self._linked, game = True, self.saved.game
        if not (game and game.friend == sent.match.deal.moves and game.begins_like(sent)):
            self.invitation = sent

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
            self._afresh()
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
        if message["do"][0] == "judge":  # nobody asked, so what is being said stays
            self._refresh()
            super().act({**message, "typing": True})
            return
        self.news = None
        if message["do"][0] != "hint":
            self.hint, self.advised = [], None
        if not self._refresh():
            super().act(message)
        elif message["do"][0] not in ("computer", "deal_at_once"):
            self.problem = say("This game has moved on in another window. Here it is now.")

    @property
    def game(self) -> Game:
        if self.saved.game is None:
            raise AgainstTheRules(say("Deal the cards first."))
        return self.saved.game

    def keep(self, game: Game) -> None:
        self.saved.save(game)
        if self._counts(game):
            self.kept.add(game)

    def _counts(self, game: Game) -> bool:
        """Whether the deal on the table has ended, and was played without knowing the cards."""
        unseen = bool(game.friend) or not self.saved.practising
        return game.match.deal.result is not None and not game.two_people and unseen

    def _just_kept(self) -> KeptDeal | None:
        """The deal on the table, once it has ended."""
        game = self.saved.game
        return self.kept.first_play(game) if game and self._counts(game) else None

    def on_judge(self) -> None:
        """While the result is being read, in steps so short that no tap has to wait for one."""
        if (deal := self._just_kept()) and deal.verdicts is None:
            self.kept.judge(deal, JUDGED_AT_ONCE)

    def computer_move(self, view: View) -> Move:
        return bot(self.game.opponent, self.game.luck).choose(view)

    @property
    def showing(self) -> str:
        if self.invitation and not self.panel:
            return "invited"
        if self.panel or self.saved.game:
            return self.panel
        return "shuffling" if self._at_once and not self.saved.troubles() else "new"

    def on_show(self, panel: str) -> None:
        if not panel and not self.invitation and (self.saved.game or "show" in self.host.link):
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
        self.invitation = None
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
        if self.review and self.panel == "review":
            game = self.review.game
        else:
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
        if self.game.match.deal.result:
            self._review(self.game, player, came_from="")

    def _review(self, game: Game, player: int, came_from: str) -> None:
        from ginlib.present.table.review import Review

        self.review, self.came_from["review"] = Review(game, player), came_from
        self.on_show("review")

    def on_review_more(self) -> None:
        if working := self.comparison if self.panel == "compare" else self.review:
            working.work()

    def on_older_deals(self) -> None:
        if older := self.kept.all()[: -self.listed]:
            self.listed += finished.LISTED_AT_ONCE
            self.focus(f"deal-{older[-1].id}")

    def on_review_kept(self, id: str) -> None:
        if deal := self.kept.named(id):
            self._review(deal.game, YOU, came_from="deals")

    def on_review_compared(self) -> None:
        if self.comparison:
            self._review(self.comparison.game, YOU, came_from="compare")

    def on_replay_reviewed(self) -> None:
        if self.review:
            self.replay = Replay(self.review.game)
            self.on_show("record")

    def on_send(self) -> None:
        shown = {"review": self.review, "compare": self.comparison}.get(self.panel)
        if self.panel != "send" and (game := shown.game if shown else self.game).match.deal.result:
            self.sending, self.came_from["send"] = game, self.panel
            self.on_show("send")

    def on_copy_link(self) -> None:
        if self.sending:
            self.copy(deal_link.write_link(self.host, self.sending), say("Copied."))

    def on_paste_link(self, fields: Mapping[str, str]) -> None:
        self.invitation = deal_link.read_pasted(fields["link"])
        self.on_show("")

    def _played(self, sent: Game) -> Game | None:
        """The learner's own play of a friend's deal, if there has been one."""
        deal = self.kept.first_play(sent)
        return deal.game if deal and deal.game.begins_like(sent) else None

    def on_accept(self) -> None:
        if not isinstance(sent := self.invitation, Game):
            return
        played, moves = self._played(sent), sent.match.deal.moves
        if not played:
            self.saved.practise(replace(sent, match=sent.match.at(0, 0), friend=moves))
        self._sit_down()
        if played:
            self._compare(replace(played, friend=moves))

    def on_decline(self) -> None:
        self._sit_down()

    def on_compare(self) -> None:
        if self.game.friend and self.game.over:
            self._compare(self.game)

    def _compare(self, game: Game) -> None:
        from ginlib.present.table.comparison import Comparison

        self.comparison = Comparison(game)
        self.on_show("compare")

    def on_review_grid(self, turn: str) -> None:
        if self.review:
            self.review.grid_turn = turn

    def helps(self) -> list[Node]:
        return [ui.button(say("Hint"), do("hint"), aria_pressed=bool(self.hint))]

    def after_deal(self) -> list[Node]:
        review = [_send()] if self._counts(self.game) else []
        review.append(ui.button(say("Review"), do("review", YOU)))
        if self.game.friend:
            compare = ui.button(say("Compare"), do("compare"), main=True)
            if not self.saved.practising:  # it was brought back from the earlier games
                return [ui.button(say("New game"), do("show", "new")), compare]
            return [ui.button(say("Your own game"), do("stop_practising")), compare]
        if self.saved.practising:
            onward = ui.button(say("Back to the game"), do("stop_practising"), main=True)
        elif self.game.one_deal:
            return [*review, *panels.play_again()]
        elif self.game.over:
            onward = ui.button(say("Final score"), do("show", "over"), main=True)
        else:
            onward = ui.button(say("Next deal"), do("next_deal"), main=True)
        return [*review, onward]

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
                return self._review_screen(self.review)
            case "deals":
                return finished.listed(self.host, self.kept.all(), self.listed)
            case "send" if self.sending:
                return finished.to_send(self.host, self.sending, self._back())
            case "invited" if isinstance(self.invitation, Phrase):
                return finished.bad_link(self.invitation)
            case "invited" if isinstance(self.invitation, Game):
                return finished.invitation(self.invitation, self._played(self.invitation))
            case "compare" if self.comparison:
                review = ui.button(say("Review"), do("review_compared"))
                send = ui.button(say("Send your result"), do("send"))
                return self.comparison.screen([review, send, panels.back(say("Back"))])
        screen = self.screen()
        if self.hint:
            return screen._replace(kind="hint", lines=[self.hint[0], self.hint[1:]])
        if self.game.match.deal.result:
            return screen._replace(lines=[*screen.lines, results.game_result(self.game)])
        return screen

    def _back(self, *, main: bool = False) -> Node:
        return ui.button(say("Back"), do("show", self.came_from[self.panel]), main=main)

    def _review_screen(self, review: "Review") -> Screen:
        screen, game = review.screen(), review.game
        if review.done and (kept := self.kept.first_play(game)) and kept.mistakes:
            today = book_link(self.host, TODAY, *today_place(), class_="gin-button gin-next")
            screen = screen._replace(stage=[screen.stage, today])
        if not self.came_from["review"]:
            return screen
        step = ui.button(say("Step through"), do("replay_reviewed"))
        return screen._replace(
            lines=[[results.deal_result(game), *filter(None, screen.lines)]],
            actions=[_send(), step, self._back(main=True)],
        )

    def _top(self) -> list[Node]:
        showing = self.showing
        if showing == "record" and self.replay:
            title = self.replay.menus()
        elif showing == "shuffling":
            title = panels.heading(panels.TITLES["new"])
        elif showing:
            title = panels.heading(panels.TITLES[showing])
        elif self.game.friend:
            title = panels.heading(say("Your friend's deal"), finished.score(self.game))
        elif self.saved.practising:
            title = panels.heading(say("Practice: no score is kept"))
        else:
            title = panels.score_line(self.game)
        at_table = showing in ("", "new", "shuffling", "invited")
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
        unsaid += self.kept.troubles() if self.panel == "deals" else []
        deal = None if self.refused_action == "judge" else self._just_kept()
        unjudged = deal and deal.verdicts is None
        return [
            table,
            felt.timer(do("judge"), self.pause) if unjudged else None,
            keeping.whose(self.host),
            keeping.troubles(self.host, *unsaid),
        ]


def _send() -> Node:
    return ui.button(say("Send to a friend"), do("send"))
