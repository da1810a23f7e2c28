"""Endless practice, ten questions at a time: on a skill, on one mix-up, or on what went wrong."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from ginlib.course import drills
from ginlib.course.drills.saved import KeptRound
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.skills import SKILLS, Skill, skills
from ginlib.course.exercises.work import Step, Work
from ginlib.course.misconceptions.catalogue import Misconception
from ginlib.course.progress import mastery
from ginlib.course.progress.events import work_on
from ginlib.course.progress.journal import Learner, journal_of, key_for, token
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import results
from ginlib.present.exercises.question_view import QuestionPresenter, Sitting
from ginlib.rules.presets import PRESETS, TITLES, preset_name, rules_of, title
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.markup import Child, Node, el

LEVEL_NAMES = dict(zip(LEVELS, (say("Easy"), say("Medium"), say("Hard")), strict=True))
FOCUSED_ROUND = 5


@dataclass
class Round:
    title: Phrase
    length: int
    make: Callable[[int], Exercise]
    again: str  # the action that starts another like it
    learner: str
    since: int  # its events are later than this
    where: str = "drill"
    results: list[bool] = field(default_factory=list)
    work: Work = field(default_factory=Work)
    kept: KeptRound | None = None  # a review needs none: what is still due comes back

    def __post_init__(self) -> None:
        number = len(self.results)
        self.exercise = self.make(number) if number < self.length else None  # None once it is over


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
        self._seed, self._rounds = seed, 0
        self.journal = journal_of(host.store)
        self._round: Round | None = None
        asked = host.link.get("practise")
        kept = KeptRound.read(host.store.read(self._key()))
        if kept and (not asked or asked == kept.asked):
            with suppress(GinError):  # a round that cannot be asked any more is simply dropped
                self._resume(kept)
        if asked and not self._round:
            try:
                self._follow(asked)
            except GinError as error:
                self.problem = error.phrase

    def _follow(self, asked: str) -> None:
        if asked == "review":
            self._review()
        else:
            now = self.journal.read().latest
            self._play(KeptRound(asked, self._fresh_seed(), self.level, self.rules, now, now))
        self._keep_round()

    def _key(self) -> str:
        return key_for("drill", self.journal.read().current.id, self.only or "all")

    def _keep_round(self) -> None:
        now = self._round
        if now and now.kept and now.exercise:
            kept = replace(now.kept, results=tuple(now.results), shown=self.journal.read().latest)
            self.host.store.write(self._key(), kept.text())
        elif self.host.store.read(self._key()) is not None:
            self.host.store.delete(self._key())

    def _resume(self, kept: KeptRound) -> None:
        """The question comes from the seed, and the work on it from the journal."""
        now = self._play(kept)
        self.level, self.rules = kept.level, kept.rules
        if now.exercise:
            events = self.journal.read().current.events
            now.work = work_on(now.exercise, (each for each in events if each["time"] > kept.shown))

    @property
    def round(self) -> Round | None:
        """A round belongs to the learner who began it."""
        if self._round and self._round.learner != self.journal.read().current.id:
            self._round = None
        return self._round

    def _fresh_seed(self) -> str:
        self._rounds += 1
        return token() if self._seed is None else f"{self._seed}/{self._rounds}"

    def _play(self, kept: KeptRound) -> Round:
        asked, known = kept.asked, mastery.known_misconceptions()
        if asked in known:
            length, name = FOCUSED_ROUND, known[asked].title
        else:
            length, name = len(drills.plan(asked)), SKILLS[asked].title
        ask = drills.focused_question if asked in known else drills.drill_question
        self._round = Round(
            name,
            length,
            lambda number: ask(kept.seed, asked, kept.level, kept.rules, number),
            asked,
            self.journal.read().current.id,
            kept.since,
            results=list(kept.results[:length]),
            kept=kept,
        )
        return self._round

    def _review(self) -> None:
        due = map(mastery.asked_in, mastery.to_review(self.journal.read().current))
        exercises = list(islice(filter(None, due), drills.ROUND))
        if not exercises:
            raise Unreadable(say("There is nothing to review. Choose a skill."))
        now, make = self.journal.read(), exercises.__getitem__
        self._round = Round(
            say_as("mistakes", "Review"),
            len(exercises),
            make,
            "review",
            now.current.id,
            now.latest,
            "review",
        )

    def on_practise(self, asked: str) -> None:
        self._follow(asked)
        self.focus("prompt")

    def on_level(self, level: int) -> None:
        self.level = level

    def on_rules(self, name: str) -> None:
        self.rules = PRESETS.get(name, self.rules)

    def on_menu(self) -> None:
        self._round = None
        self._keep_round()
        self.focus("prompt")

    def on_next(self) -> None:
        if (now := self.round) and (sitting := self.sitting()) and self.is_over(sitting):
            number = len(now.results) + 1
            now.exercise = now.make(number) if number < now.length else None
            now.results.append(_at_once(sitting))
            now.work = Work()
            self._keep_round()
            self.focus("prompt")

    def sitting(self) -> Sitting | None:
        if (now := self.round) and now.exercise:
            return Sitting(now.exercise, now.work, f"{now.since} {len(now.results)}")
        return None

    def keep(self, sitting: Sitting, step: Step) -> None:
        if now := self.round:
            self.journal.record(sitting.exercise, step, now.work, where=now.where)
            now.work = now.work.after(step)
            if self.is_over(Sitting(sitting.exercise, now.work)):
                self.focus("next")

    def body(self) -> Child:
        now, sitting = self.round, self.sitting()
        if now and sitting:
            main = self._asking(now, sitting)
        else:
            main = self._summary(now) if now else self._menu()
        return [main, whose(self.host), troubles(self.host)]

    def _asking(self, now: Round, sitting: Sitting) -> Child:
        over = self.is_over(sitting)
        marks = results.marks_of([*now.results, _at_once(sitting)] if over else now.results)
        place = say("Question {n} of {all}", n=len(now.results) + 1, all=now.length)
        onward = ui.button(say("Next"), do("next"), main=True, data_key="next") if over else None
        return [
            el(
                "div",
                el("span", now.title),
                results.dots(marks, now.length, place),
                class_="gin-bar",
            ),
            self.question(sitting, ui.button(say("Stop"), do("menu")), onward),
        ]

    def _summary(self, now: Round) -> Child:
        learner, right = self.journal.read().current, sum(now.results)
        score = say("{n} of {all} right at the first try.", n=right, all=now.length)
        good = mastery.is_good(right, now.length)
        advice = None
        if now.again in SKILLS and mastery.standing(learner, now.again).mastered:
            advice = say("This skill is mastered.")
        found = mastery.mix_ups(event for event in learner.events if event["time"] > now.since)
        more = now.again != "review" or mastery.to_review(learner)
        return [
            el("p", now.title, class_="gin-prompt", data_key="prompt"),
            results.dots(results.marks_of(now.results), now.length, score),
            self.status(el("strong", score), advice, tone="good" if good else "plain"),
            results.mix_up_list(self.host, found, _practise_button),
            ui.buttons(
                ui.button(say("Another round"), do("practise", now.again), main=True)
                if more
                else None,
                ui.button(say("All drills"), do("menu")),
            ),
        ]

    def _menu(self) -> Child:
        learner = self.journal.read().current
        levels = [
            ui.button(name, do("level", level), aria_pressed=level == self.level)
            for level, name in LEVEL_NAMES.items()
        ]
        tiles = [_tile(skill, learner) for skill in skills() if self.only in (None, skill.slug)]
        due = len(mastery.to_review(learner))
        chosen = preset_name(self.rules) or "house"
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
            ui.button(results.review_words(due), do("practise", "review"), main=True)
            if due
            else None,
            el("div", tiles, class_="gin-tiles"),
            el(
                "div",
                ui.choice(
                    say("Rule set"), TITLES | {chosen: title(self.rules)}, chosen, do("rules")
                ),
            ),
        ]


def _tile(skill: Skill, learner: Learner) -> Node:
    standing = mastery.standing(learner, skill.slug)
    style = "gin-badge" if standing.mastered else "gin-note"
    words = el("span", results.standing_words(standing), class_=style)
    return ui.button([el("strong", skill.title), words], do("practise", skill.slug))


def _at_once(sitting: Sitting) -> bool:
    return sitting.solved and len(sitting.work.answers) == 1 and not sitting.work.hints


def _practise_button(misconception: Misconception) -> Node:
    return ui.button(say("Practise just this"), do("practise", misconception.slug))
