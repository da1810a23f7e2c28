"""The book in one language."""

from dataclasses import replace

from ginlib.chapters import Chapter, Page, evaluate
from ginlib.languages.language import ENGLISH, Language, files_of, sound_entries
from ginlib.languages.paragraphs import translated

COMMON = "book/_common"
"""The title, the parts' captions, and paragraphs that many pages have."""


class Edition:
    """Use it while `speaking` its language, so that widgets and roles speak it too."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._files = files_of(language)
        self._common = self._read(COMMON)

    def _read(self, name: str) -> dict[str, str]:
        entries = sound_entries(self._files[name], self.language) if name in self._files else ()
        return {str(entry.id): str(entry.string) for entry in entries}

    def words(self, english: str) -> str:
        return self._common.get(english, english)

    def chapter(self, page: Page) -> Chapter:
        if self.language == ENGLISH:
            return evaluate(page)
        known = self._common | self._read(f"book/{page.name}")
        run = evaluate(page, lambda myst: translated(myst, known.get, self.language.alphabet))
        return replace(run, description=known.get(run.description, run.description))
