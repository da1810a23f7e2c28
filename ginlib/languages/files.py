"""A language's .po files, brought up to date with the English."""

import difflib
import io
from dataclasses import dataclass

from babel.messages.catalog import Message
from babel.messages.pofile import write_po

from ginlib.languages.faults import forms
from ginlib.languages.language import Language, files_of, folders, is_own, new_catalog, read_catalog
from ginlib.languages.sources import Key, english, key
from ginlib.languages.task_words import with_tasks
from ginlib.storage.files import write_whole

_ALIKE = 0.6


@dataclass
class PoFile:
    name: str
    language: Language
    entries: list[Message]
    behind: bool
    """Whether the file on disk holds translations that the English has dropped or moved."""

    def fault(self, entry: Message) -> str:
        """One of "missing", "stale" and "damaged: why", or nothing."""
        if not any(forms(entry.string)):
            return "missing"
        if entry.fuzzy:
            return "stale"
        return (why := self.language.damage(entry)) and f"damaged: {why}"

    def save(self) -> None:
        path = folders()[0] / self.language.code / f"{self.name}.po"
        if not self.entries:
            path.unlink(missing_ok=True)
            return
        catalog = new_catalog(self.language)
        for entry in self.entries:
            catalog[entry.id] = entry
        text = io.BytesIO()
        write_po(text, catalog, width=100, omit_header=True)
        header = (
            f'msgid ""\nmsgstr ""\n"Language: {self.language.tag.replace("-", "_")}\\n"\n'
            f'"Plural-Forms: {self.language.plurals}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
        )
        data = header.encode() + text.getvalue().rstrip() + b"\n"
        ginlibs = folders()[-1] / path.relative_to(folders()[0])
        # A course's copy of one of ginlib's files would hide that of every later release.
        if path.exists() or not (ginlibs.is_file() and ginlibs.read_bytes() == data):
            write_whole(path, data)
        self.behind = False


def po_files(language: Language) -> dict[str, PoFile]:
    """Each file as it should now be. Nothing is written until one is saved."""
    paths = files_of(language)
    old = {
        name: {key(e): e for e in read_catalog(path) if e.id and any(forms(e.string))}
        for name, path in paths.items()
    }
    wanted = with_tasks(english())
    keys = {name: {key(entry) for entry in entries} for name, entries in wanted.items()}
    dropped = {
        name: {k: entry for k, entry in entries.items() if k not in keys.get(name, ())}
        for name, entries in old.items()
    }
    moved = {k: entry for entries in dropped.values() for k, entry in entries.items()}
    files = {}
    for name in sorted({*wanted, *old}):
        own, spare = old.get(name, {}), dropped.get(name, {})
        if name in paths and not is_own(paths[name]):  # the course's own words come first
            own = own | {k: e for n in dropped if is_own(paths[n]) for k, e in dropped[n].items()}
        entries = wanted.get(name, [])
        for entry in entries:
            _carry_over(entry, own.get(key(entry)) or moved.get(key(entry)), spare)
        arrived = any(
            key(entry) in moved and key(entry) not in old.get(name, ()) for entry in entries
        )
        files[name] = PoFile(name, language, entries, bool(spare) or arrived)
    return files


def _carry_over(entry: Message, same: Message | None, spare: dict[Key, Message]) -> None:
    """Where the English has changed a little, its old translation stays, marked as stale."""
    by_text = {text: old for (_, text), old in spare.items()}
    alike = [] if same else difflib.get_close_matches(key(entry)[1], by_text, 1, _ALIKE)
    old = by_text[alike[0]] if alike else same
    if old is None or old.pluralizable != entry.pluralizable:
        return
    entry.string, entry.user_comments = old.string, old.user_comments
    if old.fuzzy or old is not same or forms(old.id) != forms(entry.id):
        entry.flags.add("fuzzy")
