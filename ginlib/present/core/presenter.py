"""What every presenter is, and how a host runs one.

The presenter called "hand-builder" is the class `HandBuilder` in `hand_builder/presenter.py`, so a
page imports only those that it shows. A button made with `do("tap", "7C")` calls `on_tap("7C")`.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, ClassVar

from ginlib.course.progress import backup
from ginlib.course.progress.journal import journal_of
from ginlib.present.core.early import Likely, Subject
from ginlib.present.core.refusals import beside_its_cause
from ginlib.storage.store import FolderStore, MemoryStore, Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import aloud, rich
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

# A presenter that shares a feature's folder has a module of its own name there.
_FOLDERS = {
    **dict.fromkeys(("exercise", "drill", "final-test"), "exercises"),
    **dict.fromkeys(("set-work", "assignment", "projector"), "classroom"),
    **dict.fromkeys(("code-task", "code-check"), "python_track"),
    "school-work": "classroom.school",
}
_as_json = json.JSONEncoder(separators=(",", ":"), default=str, check_circular=False).encode


@dataclass
class Host:
    """What the page or notebook around a presenter offers it."""

    store: Store = field(default_factory=MemoryStore)
    site_url: str = ""  # where the book's pages are, ending in "/"; empty if it is not published
    link: Mapping[str, str] = field(default_factory=dict)  # the parameters after "#" in the URL

    @property
    def in_notebook(self) -> bool:
        return isinstance(self.store, FolderStore)


class Presenter(ABC):
    name: ClassVar[str]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.problem: Phrase | None = None  # why the last action was refused
        self.refused_action = ""  # and its name, so that what it made stale can be left out
        self._cause = ""  # the `data-do` of the form or field that was refused
        self._effects: list[dict[str, object]] = []
        self._delivery: Phrase | None = None  # what became of a copy or a download
        self._copying: tuple[str, Phrase] | None = None
        self._uncopied = ""

    @abstractmethod
    def body(self) -> Child:
        """What is drawn, with exactly one `self.status(...)` in it."""

    def view(self) -> Node:
        view = el("div", self.body(), class_=f"gin gin-{self.name}", data_ginlib=self.name)
        if self.problem and self._cause:
            view = beside_its_cause(view, self._cause)
        name = self.spoken_name()
        return view.having(role="group", aria_label=aloud(name)) if name else view

    def spoken_name(self) -> Phrase | None:
        """What tells this widget's buttons from those of the others on its page."""
        return None

    def foresee(self) -> Iterable[str | Likely]:
        """The messages that a reader is likely to send now, the likeliest first.

        The build sends each to a copy of this presenter, puts the reply in the page, and asks
        again in each new `situation`. The page shows those replies until Python has come; any
        other message waits for it. Yield a control's `do(...)`, as in `yield do("tap", card)`.
        That goes for a `data-after` control too, and for a message that will be refused.

        A reply costs the build about a millisecond, and a widget gets up to 2,000, the nearest
        first. A copy shares this one's attributes, except lists, sets, dicts and deques, so keep
        state in those, in immutable values or in the store. Foresee nothing that uses chance.
        """
        return ()

    def situation(self) -> Hashable:
        """Equal for states that reply alike from here on. `None` stands for the view and the store.

        Override it so that paths which differ only in their past share their replies. Of states
        in one situation, the first that foresees anything is asked, and a reply redraws only the
        elements that it changed there: see `outline`.
        """
        return None

    def outline(self) -> Node:
        """The view, with children that change independently gathered in elements of no tag."""
        return self.view()

    def subject(self) -> Subject:
        return Subject()

    def status(self, *lines: object, tone: str = "plain") -> Node:
        """The verdict, a paragraph a line, or else why the last action was refused.

        `tone` is plain, good or bad.
        """
        lines, tone = ((self.problem,), "bad") if self.problem else ((*lines, self._delivery), tone)
        return el(
            "div",
            [el("p", rich(line)) for line in lines if line],
            el("p", self._uncopied, class_="gin-uncopied", tabindex=0) if self._uncopied else None,
            role="status",
            aria_atomic=True,
            class_=f"gin-status gin-{tone}",
            data_problem=bool(self.problem) or None,
        )

    def act(self, message: Mapping[str, Any]) -> None:
        """Carry out `{"do": [name, *arguments], "input": what was typed or chosen}`."""
        name, *arguments = message["do"]
        if "input" in message:
            arguments.append(message["input"])
        if not message.get("typing"):  # a refusal stays while its cause is being mended
            self.problem, self.refused_action, self._cause = None, "", ""
            self._delivery, self._uncopied = None, ""
        try:
            getattr(self, f"on_{name}")(*arguments)
        except GinError as error:
            self.problem, self.refused_action = error.phrase, name
            self._cause = do(*message["do"]) if "input" in message else ""

    def reply(self) -> dict[str, Any]:
        """The view, and the effects asked for since the last reply."""
        return {"view": self.view(), "effects": self.take_effects()}

    def take_effects(self) -> list[dict[str, object]]:
        effects, self._effects = self._effects, []
        return effects

    def download(self, name: str, data: str | bytes, mime: str = "application/json") -> None:
        """The status says where to look. No page can know that the file arrived: never claim it."""
        content = {"text": data} if isinstance(data, str) else {"bytes": list(data)}
        self._effects.append({"kind": "download", "name": name, **content, "mime": mime})
        self._delivery = say(
            "Look for {file} in your downloads. If it is not there, the browser held it back: "
            "allow downloads from this page, and try again.",
            file=name,
        )

    def on_save_backup(self) -> None:
        """Any widget may have to offer this: work that is not kept is lost by leaving the page."""
        learner = journal_of(self.host.store).read().current
        self.download(backup.file_name(learner), backup.write_backup(self.host.store, learner))

    def on_switch_learner(self, id: str) -> None:
        journal_of(self.host.store).switch(id)

    def copy(self, text: str, copied: Phrase) -> None:
        """Put text on the clipboard. The status says `copied` only once the browser has done so."""
        self._effects.append({"kind": "copy", "text": text})
        self._copying = text, copied

    def on_copied(self, taken: bool) -> None:
        if self._copying:
            text, self._delivery = self._copying
            if not taken:
                self._delivery = say("This browser would not copy it. Select it here, and copy it:")
                self._uncopied = text

    def forget_link(self) -> None:
        """Take the link out of the address, once it is stored or replaced by a later choice."""
        self._effects.append({"kind": "forget link"})

    def errand(self, script: str, given: Mapping[str, object], *then: object) -> None:
        """Have the site's `script`.js `run(given)`. A notebook has no such scripts.

        The action `then` gets the result, or `{}` if it could not run. It clears no refusal.
        """
        self._effects.append({"kind": "errand", "script": script, "given": given, "then": then})

    def print_part(self) -> None:
        """Print this widget's `.gin-printable` elements, and nothing else of the page."""
        self._effects.append({"kind": "print"})

    def focus(self, key: str) -> None:
        """Move the focus to the element whose `data-key` this is."""
        self._effects.append({"kind": "focus", "key": key})


def do(name: str, *arguments: object) -> str:
    """The value of a `data-do` attribute. A card goes as its code."""
    return _as_json([name, *arguments])


def open_presenter(name: str, props: Mapping[str, Any], host: Host) -> Presenter:
    if name == "assignment" and "school" in host.link:  # in the frame of a SCORM package
        name = "school-work"
    own = name.replace("-", "_")
    place = f"{_FOLDERS[name]}.{own}" if name in _FOLDERS else f"{own}.presenter"
    module = import_module(f"ginlib.present.{place}")
    presenter: Presenter = getattr(module, name.title().replace("-", ""))(host, **props)
    return presenter


def prerender(name: str, props: Mapping[str, Any]) -> Node:
    """The first view, carrying what a page needs to bring it to life."""
    view = open_presenter(name, props, Host()).view()
    return view.having(data_props=json.dumps(props, separators=(",", ":")))
