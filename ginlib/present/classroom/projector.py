"""One question at a time in large cards, for a whole room, with the answer held back."""

from collections.abc import Mapping

from ginlib.course.classroom.assignment import Assignment, Settings, new_id
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.skills import skills
from ginlib.present.classroom import links, parts
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice
from ginlib.present.exercises.question_view import diagnosis, headline
from ginlib.rules.presets import PAGAT
from ginlib.text.catalogue import say
from ginlib.text.drawing import rich
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.markup import Child, Node, el

_INVITATION = -1  # the slide before an assignment's questions


class Projector(Presenter):
    name = "projector"

    def __init__(self, host: Host, link: str = "") -> None:
        super().__init__(host)
        self.assignment: Assignment | None = None
        self.slides: list[Exercise] = []
        self.claim: Answer | None = None  # somebody's answer, for the class to judge
        self.at, self.revealed, self.filled = 0, False, False
        self._invites = False
        try:
            self._open(links.pasted(link) if link else host)
        except GinError as error:
            self.problem = error.phrase

    def _open(self, opened_by: Host) -> None:
        if question := links.linked_question(opened_by):
            self.slides, self.claim = [question[0]], question[1]
        elif assignment := links.linked_assignment(opened_by):
            self._deal(assignment)
            self.at, self._invites = _INVITATION, True
        if self._showing:
            self._begin()

    @property
    def _showing(self) -> bool:
        return bool(self.slides or self._invites)  # Python tasks have no slides

    def _begin(self) -> None:
        self.filled = not self.host.in_notebook  # a cell cannot cover Lab's window
        self.focus("onward")

    def _deal(self, assignment: Assignment) -> None:
        self.slides = list(assignment.dealt_to("projector"))  # by a seed that no pupil has
        self.assignment = assignment

    def on_paste(self, typed: Mapping[str, str]) -> None:
        self._open(links.pasted(typed["link"]))
        if not self._showing:
            raise Unreadable(say("That is not the link of an assignment or of a question."))
        self.forget_link()

    def on_start(self, chosen: Mapping[str, str]) -> None:
        level, rules = int(chosen["level"]), chosen_rules(chosen["rules"])
        skill = chosen["skill"]
        topic = Settings(title=skill, skills=(skill,), level=level, rules=rules)
        self._deal(Assignment(id=new_id(), distinct=True, **topic.chosen()))
        self._begin()
        self.forget_link()

    def on_go(self, at: int) -> None:
        if (_INVITATION if self._invites else 0) <= at < len(self.slides):
            self.at, self.revealed = at, False
            self.focus("onward")

    def on_reveal(self) -> None:
        self.revealed = True

    def on_hide(self) -> None:
        self.revealed = False
        self.focus("onward")

    def on_fill(self) -> None:
        self.filled = not self.filled
        self.focus("onward")

    def on_stop(self) -> None:
        self.assignment, self.slides, self.claim = None, [], None
        self.at, self.revealed, self.filled, self._invites = 0, False, False, False
        self.focus("prompt")
        self.forget_link()

    def view(self) -> Node:
        return super().view().having(data_filled=self.filled or None)

    def body(self) -> Child:
        if not self._showing:
            return [self._menu(), self.status()]
        if self.assignment and self.at == _INVITATION:
            slide = self._invitation(self.assignment)
        else:
            slide = self._question(self.slides[self.at])
        scrolls = {"tabindex": 0, "role": "group", "aria_label": say("Slide")}
        return [el("div", slide, class_="gin-slide", data_fit="", **scrolls), self._controls()]

    def _menu(self) -> Child:
        topics = {skill.slug: skill.title for skill in skills()}
        chooser = ui.form(
            do("start"),
            ui.choice(say("Topic"), topics, "melds", name="skill"),
            ui.choice(say("Level"), parts.LEVELS, "1", name="level"),
            rules_choice(self.host.store, PAGAT, label=say("Rules"), field="rules"),
            ui.submit(say("Show a question")),
        )
        return parts.until_live(
            parts.headline(say("What shall the class see?")),
            chooser,
            ui.drawer(say("Open a link"), parts.paste_form()),
        )

    def _invitation(self, assignment: Assignment) -> Child:
        from ginlib.present.classroom.sharing import code_and_warnings

        link = links.assignment_link(self.host, assignment)
        return [parts.headline(assignment.title), code_and_warnings(self.host, link), self.status()]

    def _question(self, exercise: Exercise) -> Child:
        rules = parts.other_rules(exercise, self.assignment) if self.assignment else None
        scene = exercise.solved_scene() if self.revealed else exercise.scene()
        words = self._answer(exercise) if self.revealed else self._offered(exercise)
        if self.assignment and self.at >= self.assignment.count and not self.revealed:
            words.append(say("This very question is in everybody's assignment."))
        return [parts.headline(exercise.prompt), rules, ui.baize(scene), self.status(*words)]

    def _offered(self, exercise: Exercise) -> list[object]:
        if self.claim:
            answer = exercise.wording_of(self.claim)
            return [say("Somebody answered: {answer}", answer=answer), say("Is that right?")]
        form = exercise.form
        options = [*form.choices.values()]
        if form.nothing:  # or a hand with no meld would be a trick question
            options.append(say("Or: {answer}", answer=form.nothing))
        shown = [el("span", rich(label), " ") for label in options]
        return [el("span", shown, class_="gin-offered")] if options else []

    def _answer(self, exercise: Exercise) -> list[object]:
        answer = say("Answer: {answer}", answer=exercise.wording_of(exercise.solution))
        lines: list[object] = [el("strong", rich(answer)), exercise.working()]
        lines += parts.other_answers(exercise)
        if not self.claim:
            return lines
        verdict, claimed = exercise.check(self.claim), exercise.wording_of(self.claim)
        if verdict.right:
            return [headline(say("Right: {answer}", answer=claimed), "right"), *lines]
        wrong = headline(say("Not right: {answer}", answer=claimed), "wrong")
        return [wrong, *lines, diagnosis(self.host, verdict)]

    def _controls(self) -> Node:
        if self.at != _INVITATION and not self.revealed:
            label, action = say("Reveal"), do("reveal")
        elif self.at + 1 < len(self.slides):
            label, action = say("Next question"), do("go", self.at + 1)
        else:
            label, action = say("Finish"), do("stop")
        # Clickers differ in what they send. On a page, up and down are for scrolling.
        onward = "Space PageDown ArrowRight" + " ArrowDown" * self.filled
        back = ui.button(
            say("Back"),
            do("hide") if self.revealed else do("go", self.at - 1),
            aria_keyshortcuts="PageUp ArrowLeft" + " ArrowUp" * self.filled,
        )
        if self.filled:
            fill = ui.button(say("Show the page"), do("fill"), aria_keyshortcuts="Escape")
        else:
            fill = ui.button(say("Fill the window"), do("fill"))
        place = say("{n} of {all}", n=self.at + 1, all=len(self.slides))
        return ui.buttons(
            ui.button(label, action, main=True, data_key="onward", aria_keyshortcuts=onward),
            back if self.revealed or self.at > (_INVITATION if self._invites else 0) else None,
            None if self.host.in_notebook else fill,
            ui.button(say("Choose a topic"), do("stop")),
            ui.note(place) if self.at >= 0 and len(self.slides) > 1 else None,
        )
