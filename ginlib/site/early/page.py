"""What a page tells `before_python.js` of its widgets."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import unescape

from ginlib.course.progress.journal import FIRST
from ginlib.course.progress.logs import PREFIXES
from ginlib.languages.language import Language, language_in_use
from ginlib.present.core.presenter import Host, open_presenter
from ginlib.site.early.replies import Replies
from ginlib.storage.store import WatchedStore
from ginlib.text.catalogue import say

_WIDGET = re.compile(r' data-ginlib="([^"]*)"[^>]* data-props="([^"]*)"')
_WORDS = {
    "waiting": say(
        "That will be answered as soon as the page is ready. You can read on meanwhile."
    ),
    "saved": say("Any work that you saved here will show as soon as the page is ready."),
    "link": say("The link will open here as soon as the page is ready."),
}


def for_page(html: str) -> str:
    """JSON that is safe inside a script element."""
    named = dict.fromkeys((name, unescape(props)) for name, props in _WIDGET.findall(html))
    widgets = (f"{_json(' '.join(each))}:{_described(*each, language_in_use())}" for each in named)
    words = _json({name: str(phrase) for name, phrase in _WORDS.items()})
    return f'{{"words":{words},"logs":{_json(PREFIXES)},"widgets":{{{",".join(widgets)}}}}}'


@lru_cache(1000)  # a widget may be on several pages, and the preview builds a page at every save
def _described(name: str, props: str, _: Language) -> str:
    return _json(_saved_work(name, props) | Replies(name, json.loads(props)).values())


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return text.replace("<", "\\u003c")


class _WatchedLink(Mapping[str, str]):
    """No link, which notes the parameters that it is asked for."""

    def __init__(self) -> None:
        self.asked: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self.asked.add(name)
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


def _saved_work(name: str, props: str) -> dict[str, object]:
    """What would make the first view another: whatever the presenter looked for in drawing it."""
    store, link, asked = WatchedStore(), _WatchedLink(), set[str]()
    with store.watching(asked):
        presenter = open_presenter(name, json.loads(props), Host(store, link=link))
        presenter.view()
    keys = sorted(key.replace(f".{FIRST}.", ".*.") for key in asked - {*PREFIXES})
    # The others would only repeat a shorter one.
    keys = [key for key in keys if not any(key != k and key.startswith(k) for k in keys)]
    return {"keys": keys, "link": sorted(link.asked), **presenter.subject()._asdict()}
