"""A learner's progress: what is mastered, what to do next, backups, and who is learning."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ginlib.course.progress import backup
from ginlib.course.progress.backup import Backup
from ginlib.course.progress.journal import LONGEST_NAME, Learner, Snapshot, journal_of
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import troubles
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.exercises import results
from ginlib.present.progress import view as report
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el


class Progress(Presenter):
    name = "progress"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journal = journal_of(host.store)
        self.news: Phrase | None = None
        self.managing = False  # whether the learners are shown, in place of the progress
        self.erasing: str | None = None  # the learner whose erasing awaits a yes
        self.waiting: Backup | None = None  # a backup that may be somebody else's

    def act(self, message: Mapping[str, Any]) -> None:
        self.news = None
        if message["do"][0] not in ("erase", "merge"):
            self.erasing = self.waiting = None
        super().act(message)
        if self.news or self.problem:
            self.focus("news")

    def on_load(self, files: Iterable[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files)[:1]:
            loaded = backup.read_backup(upload.content(), upload.name)
            now = self.journal.read()
            current, owner = now.current, self.journal.named(loaded.name) if loaded.name else None
            if not loaded.name or owner is current:
                self._merge(loaded)
            elif not (current.name or current.events or owner):
                self.journal.rename(loaded.name)
                self._merge(loaded)
            else:
                self.waiting = loaded
                self.news = say(
                    "This is the backup of {name}, and the learner here is {current}. "
                    "Whose progress is it?",
                    name=loaded.name,
                    current=current.label,
                )

    def on_merge(self, apart: bool) -> None:
        loaded, self.waiting = self.waiting, None
        if loaded is None:
            return
        if apart and (owner := self.journal.named(loaded.name)):
            self.journal.switch(owner.id)
        elif apart:
            self.journal.add_learner(loaded.name)
        self._merge(loaded)

    def _merge(self, loaded: Backup) -> None:
        if added := self.journal.merge(loaded.events):
            self.news = say_n(
                "Loaded: {n} step was added, and nothing was lost.",
                "Loaded: {n} steps were added, and nothing was lost.",
                added,
            )
        else:
            self.news = say("Everything in that backup is here already.")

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
        if id == self.journal.read().current.id:  # another tab may have switched learner since
            self.journal.erase(id, keep_name=keep_name)
            self.news = say("The progress is erased.")

    def on_cancel(self) -> None:
        self.news = say("Nothing was changed.")

    def on_set_aside(self) -> None:
        store = self.host.store
        if texts := {key: store.read(key) for key in self.journal.read().unreadable}:
            self.download("gin-rummy-unreadable.json", json.dumps(texts))
            for key in texts:
                store.delete(key)
            self.news = say(
                "What could not be read is now among your downloads, and gone from here."
            )

    def body(self) -> Child:
        now = self.journal.read()
        name = now.current.name
        heading = say("Progress of {name}", name=name) if name else say("On this device")
        label = say("Back") if self.managing else say("Switch or reset")
        switch = ui.button(label, do("learners", not self.managing), data_key="learners")
        aside = ui.button(say("Download and remove what cannot be read"), do("set_aside"))
        return [
            el("div", el("p", heading, class_="gin-prompt"), switch, class_="gin-masthead"),
            troubles(self.host),
            aside if now.unreadable else None,
            self._learners(now) if self.managing else self._report(now.current),
            self.status(self.news).having(data_key="news"),
            self._question(now),
        ]

    def _report(self, learner: Learner) -> Child:
        parts = (report.next_step, report.skills_table, report.mix_ups, report.chapters_table)
        return [[part(self.host, learner) for part in parts], self._backups()]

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

    def _question(self, now: Snapshot) -> Node | None:
        if self.waiting:
            answers = [
                ui.button(say("Load it for {name}", name=self.waiting.name), do("merge", True)),
                ui.button(say("Add it to {name}", name=now.current.label), do("merge", False)),
            ]
        elif self.erasing:
            answers = [ui.button(say("Yes, erase it"), do("erase", True))]
            if len(now.learners) > 1:
                answers.append(
                    ui.button(say("Erase it and remove the learner"), do("erase", False))
                )
        else:
            return None
        return ui.buttons(answers, ui.button(say("Cancel"), do("cancel"), main=True))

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
