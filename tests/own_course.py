"""What an author does to a new course: two pages, with an exercise and a task of their own."""

import re

from ginlib.storage.files import write_whole
from ginlib.text.content import SHIPPED

ADDRESS = "https://example.org/our-gin/"
_MANUAL = (SHIPPED / "docs" / "python-track.md").read_text(encoding="utf-8")
COUNT_HEARTS = re.search(r"(?s)```toml\n(.*?)```", _MANUAL)[1]

_INDEX = """\
# Ours

```{code-cell} ipython3
from ginlib.widgets import Exercise
Exercise("ours-first")
```

```{code-cell} ipython3
from ginlib.widgets import CodeTask
CodeTask("count-hearts")
```

```{code-cell} ipython3
from ginlib.settings import settings
from ginlib.text.content import PACKAGE
print(settings().url, PACKAGE.parent)
```
"""
_EXERCISE = """\
[[exercise]]
id = "ours-first"
kind = "count-deadwood"
cards = "7C 8C 9C KH 2D"
prompt = "What are our cards worth?"
"""
_FILES = {
    "_toc.yml": "format: jb-book\nroot: index\nchapters: [{file: progress}]\n",
    "book/index.md": _INDEX,
    "book/progress.md": "# Progress\n\n```{code-cell} ipython3\n"
    "from ginlib.widgets import Progress\nProgress()\n```\n",
    "exercises/ours.toml": _EXERCISE,
    "tasks/count-hearts.toml": COUNT_HEARTS,
    "translations/sr/exercises/ours.po": 'msgid "What are our cards worth?"\n'
    'msgstr "Koliko vrede naše karte?"\n',
    "translations/sr/tasks/count-hearts.po": 'msgid "Count the hearts."\n'
    'msgstr "Prebroj herčeve."\n',
}


def make_it_ours(course):
    config = (course / "_config.yml").read_text(encoding="utf-8")
    files = _FILES | {"_config.yml": config.replace('baseurl: ""', f"baseurl: {ADDRESS}")}
    for name, text in files.items():
        write_whole(course / name, text.encode())
