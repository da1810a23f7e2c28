"""The course's languages, and their .po files under `translations/`."""

import contextlib
import io
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ginlib.languages.faults import damage, forms
from ginlib.settings import BookError, read_text
from ginlib.text import catalogue, content
from ginlib.text.errors import excerpt

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

_DESCRIPTION = "language.toml"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    """In the language itself."""
    tag: str
    """For HTML's `lang`."""
    plurals: str = "nplurals=2; plural=(n != 1);"
    label: str = ""
    """Who or what translated it."""
    endings: tuple[str, ...] = ()
    """What search takes off a word."""
    alphabet: str = ""
    """The order of the glossary."""

    @property
    def plural_forms(self) -> int:
        return int(re.findall(r"\d+", self.plurals)[0])

    def damage(self, entry: "Message") -> str:
        return damage(entry, self.plural_forms, self.tag)

    @property
    def folder(self) -> str:
        """Where its pages are in the site."""
        return "" if self == ENGLISH else f"{self.code}/"


ENGLISH = Language("en", "English", "en", endings=("ing", "ed", "s"))
_in_use = ENGLISH


def use_language(code: str) -> None:
    """Make every widget and message speak this language from now on: `use_language("sr")`."""
    global _in_use
    language = language_named(code)
    catalogue.use(None if language == ENGLISH else catalogue_of(language))
    _in_use = language


def language_in_use() -> Language:
    return _in_use


@contextlib.contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _in_use
    use_language(language.code)
    try:
        yield
    finally:
        use_language(before.code)


def folders() -> list[Path]:
    """Where translations are looked for: in the book's own folder, then among ginlib's."""
    return list(dict.fromkeys([content.folder("translations"), content.SHIPPED / "translations"]))


def is_own(path: Path) -> bool:
    """Whether a .po file is in the book's own folder."""
    return path.is_relative_to(folders()[0])


def language_named(code: str) -> Language:
    """Also reads a name, or a locale such as "sr_RS"."""
    found = {p.parent.name: p for f in folders()[::-1] for p in sorted(f.glob(f"*/{_DESCRIPTION}"))}
    known = [ENGLISH, *(_described(path) for path in found.values())]
    typed = code.strip().lower().replace("_", "-")
    for spelling in (typed, typed.partition("-")[0]):
        for language in known:
            if spelling in (language.code.lower(), language.name.lower(), language.tag.lower()):
                return language
    choices = ", ".join(f"{each.code} ({each.name})" for each in known)
    raise BookError(
        f'There is no language "{excerpt(code)}". Choose from {choices}, '
        "or add one as docs/translating.md says."
    )


def _described(path: Path) -> Language:
    try:
        fields = tomllib.loads(read_text(path))
        fields["endings"] = tuple(fields.get("endings", ()))
        return Language(path.parent.name, **fields)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise BookError(f"{path} does not describe a language: {error}") from None


def files_of(language: Language) -> dict[str, Path]:
    """Its .po files, by names such as "book/melds"."""
    return {
        path.relative_to(folder / language.code).with_suffix("").as_posix(): path
        for folder in reversed(folders())
        for path in sorted((folder / language.code).rglob("*.po"))
    }


def new_catalog(language: Language) -> "Catalog":
    from babel.messages.catalog import Catalog  # slow to load, and English has no need of it

    catalog = Catalog(project="ginlib", fuzzy=False, header_comment="")
    # With a fixed date, the same words give the same bytes.
    catalog.mime_headers = [
        ("Plural-Forms", language.plurals),
        ("POT-Creation-Date", "2026-01-01 00:00+0000"),
    ]
    return catalog


def read_catalog(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        return read_po(io.StringIO(read_text(path)), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise BookError(f"{path} is not a sound .po file: {error}") from None


def sound_entries(path: Path, language: Language) -> Iterator["Message"]:
    """Whatever is missing, stale or damaged is left out, and so shown in English."""
    for entry in read_catalog(path):
        if entry.id and any(forms(entry.string)) and not (entry.fuzzy or language.damage(entry)):
            yield entry


@cache
def _compiled(language: Language, files: tuple[Path, ...]) -> bytes:
    from babel.messages.mofile import write_mo

    whole = new_catalog(language)
    # Of two translations the first stays, and a course's own may be in a file of any name.
    for path in sorted(files, key=lambda path: not is_own(path)):
        for entry in sound_entries(path, language):
            whole.add(entry.id, entry.string, context=entry.context)
    compiled = io.BytesIO()
    write_mo(compiled, whole)
    return compiled.getvalue()


def catalogue_of(language: Language) -> bytes:
    """The library's and the exercises' sentences as one .mo file."""
    files = files_of(language).items()
    return _compiled(language, tuple(path for name, path in files if not name.startswith("book/")))
