"""What a widget that keeps work says about that: whose it is, and when it is not being kept."""

from ginlib.course.progress.journal import journal_of
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, do
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, el


def whose(host: Host) -> Child:
    """On a shared device, whose progress this goes to."""
    now = journal_of(host.store).read()
    if len(now.learners) < 2:
        return None
    name = el("strong", book_link(host, now.current.label, "progress"))
    follow = None
    if (other := now.last_chosen) is not now.current:  # a notebook has no other way to change
        follow = ui.button(
            say("Switch to {name}", name=other.label), do("switch_learner", other.id)
        )
    return el("p", el("span", rich(say("Learner: {name}", name=name))), follow, class_="gin-whose")


def troubles(host: Host, *own: Phrase | None) -> Child:
    """For a learner's work. `own` is what the widget itself could not read."""
    return [_not_kept(host), warnings(*journal_of(host.store).troubles(), *own)]


def _not_kept(host: Host) -> Child:
    if not host.store.trouble:
        return None
    save = ui.button(say("Save a backup"), do("save_backup"), data_key="save-backup")
    return el("div", el("p", rich(host.store.trouble)), save, class_="gin-trouble gin-not-kept")


def warnings(*troubles: Phrase | None) -> Child:
    """For work that is no one learner's, and so in no backup."""
    return [el("p", rich(each), class_="gin-trouble") for each in troubles if each]
