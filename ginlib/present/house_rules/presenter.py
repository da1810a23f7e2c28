"""The house rules card: plain questions, a card to print, and links that carry the answers."""

from dataclasses import replace

from ginlib.course.house_rules import EARLIER_KEY, KEY, Agreement, saved_agreements
from ginlib.present.core import controls as ui
from ginlib.present.core import links
from ginlib.present.core.early import Subject, digest_of
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.house_rules import view as rules_card
from ginlib.rules.fields import FIELDS, Asked
from ginlib.rules.presets import MODERN, PAGAT, PRESETS, SOURCES, TITLES
from ginlib.rules.rule_set import Rules
from ginlib.rules.wording import in_words
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node, el
from ginlib.text.typed import whole_number

_DRAWERS = {
    Asked.END_BONUSES: say("Bonuses at the end of the game"),
    Asked.VARIANTS: say("Big gin, Oklahoma and Hollywood"),
    Asked.FINER_POINTS: say("Dealing and finer points"),
}
_LONGEST_MENU = 11  # a number with more values than this is typed


class HouseRules(Presenter):
    name = "house-rules"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.linked: Agreement | None = None  # on show, but not stored until it is changed
        self.saved = saved_agreements(host.store)
        self.came_by_link = "rules" in host.link
        self.refused: dict[str, Phrase] = {}  # by field
        self.restarts = self.typos = 0
        self.news: Phrase | None = None
        try:
            if link := links.linked(host, "rules"):
                self.linked = Agreement.of(links.read_rules(link["rules"]), link.get("start"))
                self.news = say("These are the rules from the link that you opened.")
        except GinError as error:
            self.problem = error.phrase

    def _shown(self) -> Agreement:
        return self.linked or self.saved.get(KEY) or Agreement()

    def _agree(self, agreement: Agreement, news: Phrase) -> None:
        if self.linked:
            self._set_aside(agreement)
        self.saved.put(KEY, agreement)
        if self.came_by_link:  # or a reload would bring its rules back
            self.forget_link()
        self.linked, self.news = None, news

    def _set_aside(self, successor: Agreement) -> None:
        """Answers of the players' own can be brought back. A preset can just be chosen again."""
        stored = self.saved.get(KEY)
        if stored and stored != successor and stored.rules != PRESETS[stored.start]:
            self.saved.put(EARLIER_KEY, stored)

    def _restart(self, agreement: Agreement, news: Phrase) -> None:
        self._set_aside(agreement)
        self._agree(agreement, news)
        self.refused.clear()
        self.restarts += 1

    def on_start(self, name: str) -> None:
        if name:  # else it is the menu's entry for the answers as they are
            news = say("The answers are now those of this rule set: {name}.", name=TITLES[name])
            self._restart(Agreement(PRESETS[name], name), news)

    def on_back(self) -> None:
        if earlier := self._earlier():
            self._restart(earlier, say("Your earlier answers are back."))

    def _earlier(self) -> Agreement | None:
        earlier = self.saved.get(KEY if self.linked else EARLIER_KEY)
        return None if earlier == self._shown() else earlier

    def on_choose(self, field: str, place: str) -> None:
        self._answer(field, _options(field)[int(place)])

    def on_big_gin(self, played: str) -> None:
        self._answer("big_gin_bonus", MODERN.big_gin_bonus if played else None)

    def on_number(self, field: str, typed: str) -> None:
        number = whole_number(typed)
        try:
            Rules.from_values(vars(self._shown().rules) | {field: -1 if number is None else number})
        except GinError:
            self.typos += 1
            self.refused[field] = say(
                '"{typed}" cannot be used here, so the card still says: {value}. '
                "Type a whole number of points, such as {usual}.",
                typed=excerpt(typed),
                value=in_words(self._shown().rules, field),
                usual=getattr(PAGAT, field) or getattr(MODERN, field),
            )
            raise Unreadable(self.refused[field]) from None
        self._answer(field, number)

    def _answer(self, field: str, value: object) -> None:
        shown = self._shown()
        # A refused menu goes back by itself; only refused typing stays in its field.
        self.refused = {f: why for f, why in self.refused.items() if _is_typed(f) and f != field}
        try:
            rules = Rules.from_values(vars(shown.rules) | {field: value})
        except GinError as error:
            self.refused[field] = error.phrase
            raise
        news = say("{rule}: {value}.", rule=FIELDS[field].label, value=in_words(rules, field))
        self._agree(replace(shown, rules=rules), news)

    def on_print(self) -> None:
        self.print_part()

    def on_copy(self) -> None:
        self.copy(self._own_link(), say("Link copied. Send it to the other player."))

    def _own_link(self) -> str:
        shown = self._shown()
        rules = links.write_rules(shown.rules)
        return links.link_to(self.host, "house-rules", start=shown.start, rules=rules)

    def subject(self) -> Subject:
        """A menu sends only the place of its option."""
        return Subject(
            digest=digest_of({field: _options(field) for field in FIELDS if not _is_typed(field)})
        )

    def body(self) -> Child:
        shown = self._shown()
        card = el(
            "div",
            el("p", say("Gin Rummy, as we play it"), class_="gin-title gin-print-only"),
            rules_card.table(shown.rules, shown.assumed),
            el("p", self._own_link(), class_="gin-note gin-print-only")
            if self.host.site_url
            else None,
            class_="gin-printable",
            data_key="card",
        )
        questions = [
            _starts(shown),
            ui.buttons(ui.button(say("Back to my earlier answers"), do("back")))
            if self._earlier()
            else None,
            self._questions(Asked.FIRST),
            [ui.drawer(name, self._questions(place)) for place, name in _DRAWERS.items()],
        ]
        verdict = [self.status(self.news), warnings(self._not_kept(), *self.saved.troubles(KEY))]
        asked = el("div", questions, class_="gin-questions", data_key="questions")
        agreed = [verdict, self._uses(shown.rules), card]
        # Whoever follows a link has come for the card.
        return [agreed, asked] if self.came_by_link else [asked, agreed]

    def _not_kept(self) -> Phrase | None:
        if not self.host.store.trouble:
            return None
        if self.host.site_url:
            return say("This device is not saving your answers. Copy the link, or print the card.")
        return say("This device is not saving your answers. Print the card to keep them.")

    def _questions(self, place: Asked) -> Node:
        shown = self._shown()
        fields = [name for name in FIELDS if FIELDS[name].asked is place]
        asked = [self._question(f, shown) for f in fields if rules_card.applies(shown.rules, f)]
        return el("div", asked, class_="gin-asked-list", data_key=f"{fields[0]}-{self.restarts}")

    def _question(self, field: str, shown: Agreement) -> Node:
        wording, value = FIELDS[field], getattr(shown.rules, field)
        controls = []
        if field == "big_gin_bonus":
            played = say("Do you play big gin, with all 11 cards in melds?")
            answers = {"": say("No"), "yes": say("Yes")}
            controls.append(ui.choice(played, answers, "yes" * (value is not None), do("big_gin")))
        if not _is_typed(field):
            options = _options(field)
            words = {str(place): wording.answer(each) for place, each in enumerate(options)}
            chosen = str(options.index(value))
            controls.append(ui.choice(wording.question, words, chosen, do("choose", field)))
        elif value is not None:
            controls.append(
                ui.text_field(
                    wording.question,
                    field,
                    str(value),
                    inputmode="numeric",
                    data_do=do("number", field),
                    aria_invalid=field in self.refused,
                )
            )
        notes = []
        if field == "knock_limit" and shown.rules.upcard_sets_limit and value:
            notes.append(say("A lower first upcard lowers the limit to its value."))
        if field in shown.assumed:
            source = SOURCES[shown.start][field]
            notes.append(
                say("Assumed. {why}", why=source.note or say("We found no source for this value."))
            )
        refusal = self.refused.get(field)
        if refusal is self.problem:  # the status already stands by its cause
            refusal = None
        return el(
            "div",
            controls,
            map(ui.note, notes),
            el("p", refusal, class_="gin-warning") if refusal else None,
            data_key=field,
        )

    def _uses(self, rules: Rules) -> Node:
        in_notebook = self.host.in_notebook
        published = bool(self.host.site_url)
        # On the site these two stay relative, so a preview does not lead to the published copy.
        host = self.host if in_notebook else Host()
        pages = {
            "score-sheet": say("Keep score by these rules"),
            "play": say("Play by these rules"),
        }
        onward = [
            el(
                "a",
                text,
                href=links.link_to(host, page, rules=links.write_rules(rules)),
                target="_blank" if in_notebook else None,
                class_="gin-button",
                # A new element, so that the tap which sent a refused number does not leave.
                data_key=f"{page}-{self.typos}",
            )
            for page, text in pages.items()
            if published or not in_notebook
        ]
        return el(
            "div",
            ui.buttons(
                onward,
                ui.button(say("Print the card"), do("print")),
                ui.button(say("Copy link"), do("copy")) if published else None,
            ),
            [
                ui.note(say("To keep score and to play by these rules, run this in a cell:")),
                el("pre", as_python(rules)),
            ]
            if in_notebook
            else None,
            class_="gin-uses",
            data_key="uses",
        )


def _starts(shown: Agreement) -> Node:
    """Changed answers get an entry of their own, so that their preset can be chosen again."""
    changed = shown.rules != PRESETS[shown.start]
    own = {"": say("{name}, with changes", name=TITLES[shown.start])} if changed else {}
    chosen = "" if changed else shown.start
    return ui.choice(say("Start from a rule set"), own | TITLES, chosen, do("start"))


def _is_typed(field: str) -> bool:
    return len(FIELDS[field].numbers) > _LONGEST_MENU


def _options(field: str) -> list[object]:
    return [*reversed(FIELDS[field].numbers), *FIELDS[field].named]


def as_python(rules: Rules) -> str:
    changed = [f"{k}={v!r}" for k, v in vars(rules).items() if v != getattr(Rules(), k)]
    return (
        "from ginlib import Rules, widgets\n"
        f"rules = Rules({', '.join(changed)})\n"
        "widgets.ScoreKeeper(rules=rules)  # or widgets.Table(rules=rules)"
    )
