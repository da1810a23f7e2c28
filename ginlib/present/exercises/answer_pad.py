"""An answer while it is being made, and the controls that make it."""

from collections.abc import Mapping
from dataclasses import replace

from ginlib.course.exercises.answers import Answer, Form, read_number
from ginlib.course.exercises.drafts import Draft
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

_SHORT_LABEL = 18  # letters; two such labels fit side by side on a phone
_LONGEST_TYPED = 100


class AnswerPad:
    def __init__(self, form: Form, question: str, last: Answer | None, draft: Draft | None) -> None:
        """It starts from the draft, if that is for this question, or else from the last answer."""
        self.form, self.question, self.last = form, question, last
        start = last or Answer()
        typed = tuple(map(str, start.numbers)) or ("",) * len(form.numbers)
        self._untouched = Draft(question, replace(start, numbers=()), typed)
        if not (draft and draft.question == question and draft.fits(form)):
            draft = self._untouched
        self.selected, self.groups = draft.picked.cards, draft.picked.melds
        self.choice, self.typed = draft.picked.choice, draft.typed

    def draft(self) -> Draft | None:
        """`None` while there is nothing to remember."""
        picked = Answer(by_rank(self.selected), self.groups, self.choice)
        draft = Draft(self.question, picked, self.typed)
        return None if draft == self._untouched else draft

    def type(self, fields: Mapping[str, str]) -> None:
        self.typed = tuple(fields.get(_name(place), "") for place in range(len(self.typed)))

    def tap(self, card: Card) -> None:
        if card not in self.form.cards:
            return
        if group := next((group for group in self.groups if card in group), None):
            self.groups = tuple(other for other in self.groups if other != group)
        else:
            self.selected = Cards([card]) if self.form.tap == "one" else self.selected.toggled(card)

    def group(self) -> None:
        if not self.selected:
            raise Unreadable(say("Tap the cards of one meld first."))
        self.groups = Answer.grouping([*self.groups, self.selected]).melds
        self.selected = Cards()

    def answer(self) -> Answer:
        """What has been given. If that is empty or unreadable, it is refused and is no attempt."""
        form = self.form
        if form.answered_with_cards:
            if not (self.selected or self.groups):
                one = form.tap == "one"
                raise Unreadable(say("Tap a card first.") if one else say("Tap some cards first."))
            if form.tap == "groups":
                return Answer.grouping(filter(None, (*self.groups, self.selected)))
        if form.choices and not self.choice:
            raise Unreadable(say("Choose one of the answers above first."))
        if form.answered_with_cards:
            return Answer(by_rank(self.selected), choice=self.choice)
        return Answer(choice=self.choice, numbers=tuple(map(read_number, self.typed)))

    @property
    def changed(self) -> bool:
        """Whether it shows an answer, or a part of one, that has not been given."""
        try:
            return self.answer() != self.last
        except Unreadable:
            return any(map(str.strip, self.typed)) or self.choice != self._untouched.picked.choice

    @property
    def ready(self) -> Answer | None:
        """The whole answer that it shows, if that has not been given."""
        try:
            answer = self.answer()
        except Unreadable:
            return None
        return answer if answer != self.last and len(self.selected) >= self.form.wanted else None

    def hand(self) -> Child:
        """The cards that can be tapped."""
        form = self.form
        if not form.cards:
            return None
        loose = form.cards.without(card for group in self.groups for card in group)
        rows = [ui.card_buttons(loose, self.selected)] if loose else []
        if self.groups:
            rows.insert(0, drawing.groups(map(_group, self.groups)))
        hand = ui.hand(say("Cards"), rows, pick_one=form.tap == "one")
        count = say("Chosen: {n} of {all}", n=len(self.selected), all=form.wanted)
        return [hand, ui.heading(count)] if form.wanted else hand

    def controls(self, check: Phrase) -> Child:
        """`check` labels the main button."""
        form = self.form
        choices = self._choices() if form.choices else None
        if form.answered_with_cards:
            return choices, ui.buttons(
                ui.button(say("Group"), do("group")) if form.tap == "groups" else None,
                ui.button(form.nothing, do("nothing")) if form.nothing else None,
                ui.button(check, do("check"), main=True),
            )
        return [choices, self._numbers(check)]

    def _choices(self) -> Node:
        long = any(len(str(label)) > _SHORT_LABEL for label in self.form.choices.values())
        choices = [
            ui.button(label, do("choose", key), aria_pressed=key == self.choice)
            for key, label in self.form.choices.items()
        ]
        return el(
            "div",
            choices,
            class_="gin-choices" + " gin-long" * long,
            role="group",
            aria_label=say("Answers"),
            data_one=True,
        )

    def _numbers(self, check: Phrase) -> Node | None:
        if not self.form.numbers:
            return None
        keyboard = {"inputmode": "numeric", "enterkeyhint": "go", "maxlength": _LONGEST_TYPED}
        fields = [
            ui.text_field(label, _name(place), self.typed[place], **keyboard)
            for place, label in enumerate(self.form.numbers)
        ]
        form = ui.form(do("check"), fields, ui.submit(check), typing=do("type"))
        return form.having(data_key=self.question)


def fields_for(answer: Answer) -> dict[str, str]:
    """What a learner types to give this answer."""
    return {_name(place): str(number) for place, number in enumerate(answer.numbers)}


def _name(place: int) -> str:
    return f"number{place + 1}" if place else "number"


def _group(cards: Cards) -> Node:
    buttons = [ui.card_button(card, do("tap", card), pressed=None) for card in cards]
    return drawing.group(say("Tap to ungroup"), drawing.spread(buttons))
