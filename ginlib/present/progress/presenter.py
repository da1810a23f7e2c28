"""A learner's progress: what is mastered, what to do next, backups, and who is learning."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress import backup
from ginlib.course.progress.backup import Backup
from ginlib.course.progress.journal import LONGEST_NAME, Learner, Snapshot, journal_of
from ginlib.course.progress.loading import Loaded, load
from ginlib.course.python_track.saved import other_versions
from ginlib.course.python_track.tasks import TASKS
from ginlib.play.themes import THEMES
from ginlib.present.core import controls as ui
from ginlib.present.core.early import Subject
from ginlib.present.core.keeping import troubles
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.exercises import results
from ginlib.present.progress import games, visits
from ginlib.present.progress import view as report
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child, Node, el

JUDGED_AT_ONCE = 8  # decisions
_NEVER_PASSED_ON = ("visit", "come_back", "judge_kept")


class Progress(Presenter):
    name = "progress"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journal = journal_of(host.store)
        self.news: Phrase | Series | None = None
        self.managing = False  # whether the learners are shown, in place of the progress
        self.erasing: str | None = None  # the learner whose erasing awaits a yes
        self.waiting: Backup | None = None  # a backup that may be somebody else's
        self.downloaded: dict[str, str | None] = {}  # what cannot be read, as it went into a file
        self.theme = ""  # the one that is followed over time
        self.visited: Presenter | None = None  # in a notebook, shown in place of the progress
        self._kept: KeptDeals | None = None

    @property
    def kept(self) -> KeptDeals:
        learner = self.journal.read().current.id
        if self._kept is None or self._kept.learner != learner:
            self._kept = KeptDeals(self.host.store, learner)
        return self._kept

    def act(self, message: Mapping[str, Any]) -> None:
        action = message["do"][0]
        if self.visited and action not in _NEVER_PASSED_ON:
            self.visited.act(message)
        elif action == "judge_kept":  # nobody asked, so what is being said or asked stays
            super().act({**message, "typing": True})
        elif hasattr(self, f"on_{action}"):  # else it came too late for the visited widget
            self._answer(action, message)

    def _answer(self, action: str, message: Mapping[str, Any]) -> None:
        self.news = None
        if action not in ("load_for", "load_for_new", "save_backup"):
            self.waiting = None
        if action != "erase":
            self.erasing = None
        if action != "remove_unreadable":
            self.downloaded = {}
        super().act(message)
        if self.news or self.problem:
            self.focus("news")

    def take_effects(self) -> list[dict[str, object]]:
        return super().take_effects() + (self.visited.take_effects() if self.visited else [])

    def on_visit(self, page: str, place: str) -> None:
        self.visited = self.visited or visits.opened(self.host, page, place)
        self.focus("prompt" if page == "drills" else "felt")

    def on_come_back(self) -> None:
        self.visited = None
        self.focus("learners")

    def on_judge_kept(self) -> None:
        """The deals that were left before the coach had been through them."""
        for deal in self.kept.unjudged()[:1]:
            self.kept.judge(deal, JUDGED_AT_ONCE)

    def on_follow_theme(self, theme: str) -> None:
        self.theme = theme if theme in THEMES else ""

    def on_load(self, files: Iterable[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files)[:1]:
            loaded = backup.read_backup(upload.content(), upload.name)
            now = self.journal.read()
            owner = self.journal.named(loaded.name) if loaded.name else None
            if owner is now.current:
                self._merge(loaded)
            elif self._is_unused(now):
                if loaded.name:
                    self.journal.rename(loaded.name)
                self._merge(loaded)
            else:
                self.waiting = loaded
                self.news = _whose_is(loaded, now)

    def _is_unused(self, now: Snapshot) -> bool:
        """Whether there is nobody here with whom a backup could be mixed up."""
        one = now.current
        stored = one.name or one.events or backup.saved_by(self.host.store, one.id)
        return len(now.learners) == 1 and not stored

    def on_load_for(self, id: str) -> None:
        if self.waiting and id in (now := self.journal.read()).learners:
            if id != now.current.id:
                self.journal.switch(id)
            self._merge(self.waiting)

    def on_load_for_new(self, fields: Mapping[str, str]) -> None:
        if self.waiting:
            self.journal.add_learner(fields["owner"])
            self._merge(self.waiting)

    def _merge(self, chosen: Backup) -> None:
        self.waiting, versions = None, self._versions()
        self.news = _account(load(self.host.store, chosen), self._versions() > versions)

    def _versions(self) -> int:
        learner = self.journal.read().current
        return sum(len(other_versions(learner, task)) for task in TASKS.values())

    def on_learners(self, shown: bool) -> None:
        self.managing = shown

    def on_rename(self, fields: Mapping[str, str]) -> None:
        self.journal.rename(fields["name"])
        self._greet()

    def on_add(self, fields: Mapping[str, str]) -> None:
        self.journal.add_learner(fields["new"])
        self._greet()

    def on_switch(self, id: str) -> None:
        self.journal.switch(id)
        self._greet()

    def _greet(self) -> None:
        self.news = say("The learner is now {name}.", name=self.journal.read().current.label)

    def on_reset(self) -> None:
        learner = self.journal.read().current
        self.erasing = learner.id
        self.news = (
            say(
                "Erase the answers, code and saved games of {name}? This cannot be undone.",
                name=learner.name,
            )
            if learner.name
            else say("Erase your answers, code and saved games? This cannot be undone.")
        )

    def on_erase(self, keep_name: bool) -> None:
        id, self.erasing = self.erasing, None
        if id == self.journal.read().current.id:
            self.journal.erase(id, keep_name=keep_name)
            self.news = say("The progress is erased.")

    def on_cancel(self) -> None:
        self.news = say("Nothing was changed.")

    def on_download_unreadable(self) -> None:
        self.downloaded = {key: self.host.store.read(key) for key in self.journal.read().unreadable}
        if self.downloaded:
            self.download("gin-rummy-unreadable.json", json.dumps(self.downloaded))
            self.news = say(
                "Once you have the file, you may remove what cannot be read from here. "
                "That cannot be undone."
            )

    def on_remove_unreadable(self) -> None:
        texts, self.downloaded = self.downloaded, {}
        for key, text in texts.items():
            if self.host.store.read(key) == text:
                self.host.store.delete(key)
                self.news = say("What could not be read is removed.")

    def subject(self) -> Subject:
        return Subject("did")  # every event

    def view(self) -> Node:
        if not self.visited:
            return super().view()
        back = ui.aside(ui.button(say("Back to your progress"), do("come_back")))
        shown = self.visited.view()
        return shown._replace(children=(*shown.children, back))

    def body(self) -> Child:
        now = self.journal.read()
        name = now.current.name
        heading = say("On this device")
        if name or len(now.learners) > 1:
            heading = say("Progress of {name}", name=name) if name else say("Unnamed learner")
        label = say("Back") if self.managing else say("Switch or reset")
        switch = ui.button(label, do("learners", not self.managing), data_key="learners")
        aside = ui.button(say("Download what cannot be read"), do("download_unreadable"))
        return [
            el("div", el("p", heading, class_="gin-prompt"), switch, class_="gin-masthead"),
            troubles(self.host, *self.kept.troubles()),
            aside if now.unreadable else None,
            self._learners(now) if self.managing else self._report(now.current),
            self.status(self.news).having(data_key="news"),
            self._question(now),
        ]

    def _report(self, learner: Learner) -> Child:
        parts, deals = (report.next_step, report.skills_table, report.mix_ups), self.kept.all()
        judging = self.refused_action != "judge_kept" and self.kept.unjudged()
        return [
            [part(self.host, learner) for part in parts],
            games.results(self.host, deals),
            games.given_away(self.host, deals, self.theme),
            report.chapters_table(self.host, learner),
            self._backups(),
            el("span", hidden=True, data_do=do("judge_kept"), data_after=0) if judging else None,
        ]

    def _backups(self) -> Node:
        kept = (
            say("Progress is kept in a folder beside these notebooks.")
            if self.host.in_notebook
            else say("Progress is kept only in this browser, which may clear it without asking.")
        )
        use = say(
            "A backup keeps it safe, and carries it to another device. Loading one adds to what "
            "is here."
        )
        return results.section(
            say("Backup"),
            ui.note([kept, use]),
            ui.buttons(
                ui.button(say("Save a backup"), do("save_backup")),
                ui.file_button(say("Load a backup"), do("load"), most_bytes=backup.MOST_BYTES),
            ),
        )

    def _question(self, now: Snapshot) -> Child:
        cancel = ui.button(say("Cancel"), do("cancel"), main=True)
        if self.waiting:
            return self._owners(self.waiting, now, cancel)
        if self.downloaded:
            answers = [ui.button(say("I have the file: remove it here"), do("remove_unreadable"))]
        elif self.erasing:
            answers = [ui.button(say("Yes, erase it"), do("erase", True))]
            if len(now.learners) > 1:
                answers.append(
                    ui.button(say("Erase it and remove the learner"), do("erase", False))
                )
        else:
            return None
        return ui.buttons(answers, cancel)

    def _owners(self, loaded: Backup, now: Snapshot, cancel: Node) -> Child:
        """Those whose backup this may be."""
        here = [
            ui.button(say("Add it to {name}", name=each.label), do("load_for", each.id))
            for each in now.learners.values()
            if not loaded.name or each is now.current
        ]
        if loaded.name:
            owner = self.journal.named(loaded.name)
            apart = (
                do("load_for", owner.id) if owner else do("load_for_new", {"owner": loaded.name})
            )
            named = ui.button(say("Load it for {name}", name=loaded.name), apart)
            return ui.buttons(named, here, cancel)
        new = ui.form(
            do("load_for_new"),
            ui.text_field(say("Another learner's name"), "owner", maxlength=LONGEST_NAME),
            ui.submit(say("Load it for them"), main=False),
        )
        return [ui.buttons(here, cancel), new]

    def _learners(self, now: Snapshot) -> Node:
        others = [
            ui.button(learner.label, do("switch", id), aria_pressed=learner is now.current)
            for id, learner in now.learners.items()
        ]
        key = f"{now.current.id} {len(now.learners)}"
        return results.section(
            say("Who is learning?"),
            ui.buttons(others, role="group", aria_label=say("Learners"), data_one=True)
            if len(others) > 1
            else None,
            ui.form(
                do("rename"),
                ui.text_field(
                    say("Your name, if you like"), "name", now.current.name, maxlength=LONGEST_NAME
                ),
                ui.submit(say("Save name"), main=False),
            ).having(data_key=f"name {key}"),
            ui.form(
                do("add"),
                ui.text_field(say("Another learner's name"), "new", maxlength=LONGEST_NAME),
                ui.submit(say("Add learner"), main=False),
            ).having(data_key=f"new {key}"),
            ui.buttons(ui.button(say("Erase this learner's progress…"), do("reset"))),
        )


def _whose_is(loaded: Backup, now: Snapshot) -> Phrase:
    if not loaded.name:
        return say("This backup has no name in it. Whose progress is it?")
    return say(
        "This is the backup of {name}, and the learner here is {current}. Whose progress is it?",
        name=loaded.name,
        current=now.current.label,
    )


def _account(loaded: Loaded, code_differs: bool) -> Series:
    said = []
    if loaded.steps:
        said.append(
            say_n(
                "Loaded: {n} step was added, and nothing was lost.",
                "Loaded: {n} steps were added, and nothing was lost.",
                loaded.steps,
            )
        )
    if code_differs:
        said.append(
            say(
                "A Python task with several versions of your code shows the latest. The rest are "
                'under "Other versions of your code".'
            )
        )
    if loaded.items:
        said.append(say("Games, rounds and drafts added: {n}.", n=loaded.items))
    if loaded.earlier:
        said.append(
            say("Of those, under Earlier games in the table's menu: {n}.", n=loaded.earlier)
        )
    if loaded.deals:
        said.append(say("Finished deals added: {n}.", n=loaded.deals))
    if loaded.puzzles:
        said.append(say("Puzzle answers added: {n}.", n=loaded.puzzles))
    if loaded.left_out:
        said.append(
            say(
                "Games, rounds and drafts left out, because you have others in their place: {n}. "
                "To open them, add a learner and load the backup for that one.",
                n=loaded.left_out,
            )
        )
    return Series(tuple(said or [say("Everything in that backup is here already.")]), " ")
