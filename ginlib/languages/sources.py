"""Everything that there is to translate, and the .po file in which each sentence belongs."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages.catalog import Message

from ginlib.chapters import description_of, pages, parse
from ginlib.course.exercises.files import read_exercises
from ginlib.languages.edition import COMMON
from ginlib.languages.paragraphs import paragraphs
from ginlib.settings import settings
from ginlib.storage.files import files_in
from ginlib.text.content import PACKAGE, content_root

_MANY_PAGES = 3
# A sentence that several packages say belongs to the first. Other commands speak only English.
_SPEAKERS = (
    *("text/", "storage/", "rules/", "play/", "course/", "present/", "widgets/", "site/"),
    *("cli/lab.py", "cli/notebooks.py", "chapters.py"),
)

Key = tuple[str | None, str]


def key(entry: Message) -> Key:
    return entry.context, entry.id if isinstance(entry.id, str) else entry.id[0]


def english() -> dict[str, list[Message]]:
    """Each .po file's name, and its entries in reading order."""
    root = content_root()
    files: dict[str, list[Message]] = defaultdict(list)
    seen: dict[tuple[str, Key], Message] = {}
    for name, entry in (*_book(root), *_library(), *_exercises(root)):
        scope = name if name.startswith("book/") else ""  # the rest is one catalogue
        first = seen.setdefault((scope, key(entry)), entry)
        if first is entry:
            files[name].append(entry)
        first.locations += [place for place in entry.locations if place not in first.locations]
        if entry.pluralizable:
            first.id = entry.id
    return dict(files)


def _entry(text: str | tuple[str, str], place: str, *flags: str, context: str = "") -> Message:
    """Without line numbers, which would change a file whenever its source moved."""
    entry = Message(text, locations=[(place, 0)], context=context or None)
    entry.flags = set(flags)
    return entry


def _book(root: Path) -> Iterator[tuple[str, Message]]:
    book, chosen = pages(root), settings(root)
    for text in filter(None, [chosen.title, chosen.author, *(page.part for page in book)]):
        yield COMMON, _entry(text, "contents")
    parsed = {page.name: parse(page) for page in book}
    for name, notebook in parsed.items():
        if description := description_of(notebook):
            entry = _entry(description, f"book/{name}.md", "paragraph")
            entry.auto_comments = ["for search engines and link previews"]
            yield f"book/{name}", entry
    found = {
        name: [
            paragraph
            for cell in notebook.cells
            if cell.cell_type != "code"
            for paragraph in paragraphs(cell.source)
        ]
        for name, notebook in parsed.items()
    }
    uses = Counter(text for each in found.values() for text in {p.text for p in each})
    for name, each in found.items():
        for paragraph in each:
            # A single word may mean something else on each page.
            common = uses[paragraph.text] >= _MANY_PAGES and " " in paragraph.text
            entry = _entry(paragraph.text, f"book/{name}.md", "paragraph")
            entry.auto_comments = [] if paragraph.kind == "text" else [paragraph.kind]
            yield COMMON if common else f"book/{name}", entry


def _exercises(root: Path) -> Iterator[tuple[str, Message]]:
    for path in sorted((root / "exercises").glob("*.toml")):
        for exercise in read_exercises(path.read_bytes(), f"exercises/{path.name}"):
            values = exercise.values()
            texts = [values.get("prompt"), *values.get("hints", ()), values.get("moral")]
            for text in filter(None, texts):
                yield f"exercises/{path.stem}", _entry(text, exercise.id)


def _library() -> Iterator[tuple[str, Message]]:
    modules = [(name, path) for name, path in files_in(PACKAGE) if name.endswith(".py")]
    for speaker in _SPEAKERS:
        for name, path in modules:
            if name.startswith(speaker):
                for entry in _sentences(path.read_bytes(), f"ginlib/{name}"):
                    yield _area(name), entry


def _area(module: str) -> str:
    """The feature: its model in `course/` and its presenters in `present/` share a file."""
    if module in ("site/sphinx/words.py", "site/sphinx/status_words.py"):
        return "theme"
    if module == "chapters.py":
        return "library/site"
    layer, *inner = module.removesuffix(".py").split("/")
    if layer not in ("course", "present"):
        return f"library/{layer}"
    return f"library/{inner[0] if len(inner) > 1 else 'core'}"


@cache
def _calls_to_say(source: bytes) -> list[ast.Call]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    said = [call for call in calls if getattr(call.func, "id", "").startswith("say")]
    return sorted(said, key=lambda call: (call.lineno, call.col_offset))


def _sentences(source: bytes, place: str) -> Iterator[Message]:
    for call in _calls_to_say(source):
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        match getattr(call.func, "id", ""), texts:
            case "say", [str(text)] if text:
                yield _entry(text, place)
            case "say_n", [str(singular), str(plural), _]:
                yield _entry((singular, plural), place)
            case "say_as", [str(context), str(text)]:
                yield _entry(text, place, context=context)
