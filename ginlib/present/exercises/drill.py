"""Endless practice, ten questions at a time: on a skill, or on one mix-up."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from ginlib.course import drills
from ginlib.course.drills.saved import Round, UnfinishedRounds
from ginlib.course.exercises.exercise import LEVELS
from ginlib.course.exercises.skills import SKILLS, Skill, skills
from ginlib.course.exercises.work import Step, Work
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, Misconception
from ginlib.course.progress import mastery
from ginlib.course.progress.events import Event, work_on
from ginlib.course.progress.journal import Journal, Learner, journal_of, token
from ginlib.course.progress.mistakes import REVIEW
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, Presenter, do, open_presenter
from ginlib.present.core.rule_controls import chosen_rules, rules_choice
from ginlib.present.exercises import results
from ginlib.present.exercises.question_view import QuestionPresenter, Sitting
from ginlib.rules.presets import rules_of, title
from ginlib.rules.rule_set import Rules
from ginlib.storage.formats import DRAFT
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

LEVEL_NAMES = dict(zip(LEVELS, (say("Easy"), say("Medium"), say("Hard")), strict=True))


class OpenRound:
    """A round at one of its questions, or at its end."""

    def __init__(self, saved: Round, journal: Journal) -> None:
        self.saved, self.results, self._journal = saved, list(saved.results), journal
        number = len(self.results)
        self.exercise = saved.question(number) if number < saved.length else None

    @property
    def work(self) -> Work:
        return work_on(self.exercise, self._after(self.saved.shown)) if self.exercise else Work()

    @property
    def events(self) -> list[Event]:
        """Without those of any other round that was played while this one was paused."""
        return [each for each in self._after(self.saved.since) if each.get("exercise") in self._ids]

    @cached_property
    def _ids(self) -> set[str]:
        return {self.saved.question(number).id for number in range(self.saved.length)}

    def _after(self, time: int) -> list[Event]:
        newest_first = reversed(self._journal.read().current.events)
        later = takewhile(lambda each: each["time"] > time, newest_first)
        return [each for each in later if each.get("where") == "drill"][::-1]


class Drill(QuestionPresenter):
    name = "drill"

    def __init__(
        self,
        host: Host,
        skill: str | None = None,
        level: int = 1,
        rules: Rules | str | Mapping[str, object] = "pagat",
        seed: int | str | None = None,
    ) -> None:
        super().__init__(host)
        drills.check_level(level)
        if skill:
            drills.plan(skill)
        self.only, self.level, self.rules = skill, level, rules_of(rules)
        self._seed, self._dealt = seed, 0
        self.journal = journal_of(host.store)
        self._take_over()
        self.today: Presenter | None = None  # shown here too, since a course may lack its page
        if (asked := host.link.get("practise")) == REVIEW:
            self.on_today()
        elif asked:
            self.forget_link()  # the round is stored, so a reload needs no link
            try:
                begun = (each for each in self.rounds.all() if each.asked == asked)
                self._play(next(begun, None) or self._new_round(asked))
            except GinError as error:
                self.problem = error.phrase

    def _take_over(self) -> None:
        """Show the round that the current learner had open."""
        learner = self.journal.read().current.id
        self._rounds = UnfinishedRounds(self.host.store, learner, self.only or "all")
        self._round: OpenRound | None = None
        if saved := self._rounds.open():
            with suppress(GinError):  # the menu offers it, and says why it cannot be dealt
                self._show(saved)

    @property
    def rounds(self) -> UnfinishedRounds:
        if self._rounds.learner != self.journal.read().current.id:
            self._take_over()
        return self._rounds

    @property
    def round(self) -> OpenRound | None:
        """Another tab may have taken it further."""
        rounds, now = self.rounds, self._round
        stored = rounds.find(now.saved.id) if now else None
        if now and stored and len(stored.results) > len(now.results):
            self._show(stored)
        return self._round

    def _show(self, saved: Round) -> None:
        self._round = OpenRound(saved, self.journal)
        self.level, self.rules = saved.level, saved.rules

    def _play(self, saved: Round) -> None:
        rounds = self.rounds
        self._show(saved)
        if len(saved.results) < saved.length:
            rounds.save(saved)
        else:
            rounds.remove(saved)

    def _new_round(self, asked: str) -> Round:
        now = self.journal.read()
        self._dealt += 1
        seed = token() if self._seed is None else f"{self._seed}/{self._dealt}"
        return Round(asked, seed, self.level, self.rules, now.latest, now.latest)

    def _unfinished(self, asked: str) -> Round | None:
        """At the level and with the rules that are chosen now."""
        wanted = asked, self.level, self.rules
        alike = (
            each for each in self.rounds.all() if (each.asked, each.level, each.rules) == wanted
        )
        return next(alike, None)

    def act(self, message: Mapping[str, Any]) -> None:
        if self.today and message["do"] != ["drills"]:
            self.today.act(message)
        else:
            super().act(message)

    def take_effects(self) -> list[dict[str, object]]:
        return super().take_effects() + (self.today.take_effects() if self.today else [])

    def on_today(self) -> None:
        self.today = open_presenter("today", {}, self.host)
        self.focus("prompt")

    def on_drills(self) -> None:
        self.today = None
        self.forget_link()
        self.focus("prompt")

    def on_practise(self, asked: str) -> None:
        self._play(self._unfinished(asked) or self._new_round(asked))
        self.focus("prompt")

    def on_resume(self, id: str) -> None:
        if saved := self.rounds.find(id):
            self._play(saved)
            self.focus("prompt")

    def on_level(self, level: int) -> None:
        self.level = level

    def on_rules(self, key: str) -> None:
        self.rules = chosen_rules(key)

    def on_menu(self) -> None:
        if (now := self.round) and (sitting := self.sitting()):
            if now.results or sitting.work != Work() or self.pad(sitting).draft():
                self.rounds.pause(now.saved)
            else:
                self.rounds.remove(now.saved)
        self._round = None
        self.focus("prompt")

    def on_next(self) -> None:
        if (now := self.round) and (sitting := self.sitting()) and self.is_over(sitting):
            so_far = (*now.results, _at_once(sitting))
            self._play(replace(now.saved, results=so_far, shown=self.journal.read().latest))
            self.focus("prompt")

    def sitting(self) -> Sitting | None:
        if not (now := self.round) or not now.exercise:
            return None
        draft_key = DRAFT.key(self.rounds.learner, f"answer.drill.{now.saved.id}")
        return Sitting(now.exercise, now.work, f"{now.saved.id} {len(now.results)}", draft_key)

    def keep(self, sitting: Sitting, step: Step) -> None:
        if self.round:
            self.journal.record(sitting.exercise, step, sitting.work, where="drill")
            if self.is_over(replace(sitting, work=sitting.work.after(step))):
                self.focus("next")

    def body(self) -> Child:
        if self.today:
            return [self.today.body(), ui.aside(ui.button(say("Back"), do("drills")))]
        now, sitting = self.round, self.sitting()
        if now and sitting:
            main = self._question(now, sitting)
        else:
            main = self._summary(now) if now else self._menu()
        return [main, whose(self.host), troubles(self.host, *self.rounds.troubles())]

    def _question(self, now: OpenRound, sitting: Sitting) -> Child:
        over = self.is_over(sitting)
        marks = results.marks_of([*now.results, _at_once(sitting)] if over else now.results)
        onward = ui.button(say("Next"), do("next"), main=True, data_key="next") if over else None
        return [
            el(
                "div",
                el("span", _title(now.saved)),
                results.dots(marks, now.saved.length, _place(now.saved)),
                class_="gin-bar",
            ),
            self.question(sitting, ui.button(say("Stop"), do("menu")), onward),
        ]

    def _summary(self, now: OpenRound) -> Child:
        learner, right = self.journal.read().current, sum(now.results)
        asked, length = now.saved.asked, now.saved.length
        score = say("{n} of {all} right at the first try.", n=right, all=length)
        good = mastery.is_good(right, length)
        advice = None
        if asked in SKILLS and mastery.standing(learner, asked).mastered:
            advice = say("This skill is mastered.")
        return [
            el("p", _title(now.saved), class_="gin-prompt", data_key="prompt"),
            results.dots(results.marks_of(now.results), length, score),
            self.status(el("strong", score), advice, tone="good" if good else "plain"),
            results.mix_up_list(self.host, mastery.mix_ups(now.events), _practise_button),
            ui.buttons(
                ui.button(say("Another round"), do("practise", asked), main=True),
                ui.button(say("All drills"), do("menu")),
            ),
        ]

    def _menu(self) -> Child:
        learner = self.journal.read().current
        levels = [
            ui.button(name, do("level", level), aria_pressed=level == self.level)
            for level, name in LEVEL_NAMES.items()
        ]
        offered = [skill.slug for skill in skills() if self.only in (None, skill.slug)]
        tiles = [_tile(SKILLS[slug], learner) for slug in offered]
        due = any(mastery.to_review(learner))
        unfinished = [_resume_button(each) for each in self.rounds.all()]
        return [
            el(
                "p", say("What would you like to practise?"), class_="gin-prompt", data_key="prompt"
            ),
            el(
                "div",
                levels,
                class_="gin-steps",
                role="group",
                aria_label=say("Level"),
                data_one=True,
            ),
            self.status(),
            ui.button(results.TODAY, do("today"), main=due)
            if learner.marks.mistakes.by_name
            else None,
            el("div", tiles, class_="gin-tiles"),
            results.section(say("Unfinished rounds"), el("div", unfinished, class_="gin-tiles"))
            if unfinished
            else None,
            el("div", rules_choice(self.host.store, self.rules)),
            ui.note(kept) if (kept := results.kept_rules(offered, self.rules)) else None,
        ]


def _title(saved: Round) -> Phrase:
    return (MISCONCEPTIONS.get(saved.asked) or SKILLS[saved.asked]).title


def _place(saved: Round) -> Phrase:
    return say("Question {n} of {all}", n=len(saved.results) + 1, all=saved.length)


def _resume_button(saved: Round) -> Node:
    name = el("strong", say("Carry on: {title}", title=_title(saved)))
    about = Series((_place(saved), LEVEL_NAMES[saved.level], title(saved.rules)), " · ")
    return ui.button([name, el("span", str(about), class_="gin-note")], do("resume", saved.id))


def _tile(skill: Skill, learner: Learner) -> Node:
    standing = mastery.standing(learner, skill.slug)
    style = "gin-badge" if standing.mastered else "gin-note"
    words = el("span", results.standing_words(standing), class_=style)
    return ui.button([el("strong", skill.title), words], do("practise", skill.slug))


def _at_once(sitting: Sitting) -> bool:
    return sitting.solved and len(sitting.work.answers) == 1 and not sitting.work.hints


def _practise_button(misconception: Misconception) -> Node:
    return ui.button(say("Practise just this"), do("practise", misconception.slug))
