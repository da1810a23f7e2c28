"""A chapter's toolbar: its notebook, its code and its source."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat.v4 import writes
from sphinx.application import Sphinx
from sphinx.builders import Builder

from ginlib.chapters import Page
from ginlib.languages.language import Language, files_of, is_own
from ginlib.settings import settings
from ginlib.site import lite
from ginlib.site.bundle import zipped
from ginlib.site.course_files import course_files
from ginlib.site.notebooks.export import notebooks
from ginlib.site.sphinx.stage import HIDDEN_CODE, last_run
from ginlib.storage.files import write_whole
from ginlib.text.content import BESIDE_NOTEBOOKS, content_root
from ginlib.text.errors import GinError

DOWNLOADS = "_notebooks"
_COURSE_FILES = f"{BESIDE_NOTEBOOKS}.zip"


def _write_downloads(app: Sphinx, builder: Builder) -> None:
    if builder.name != "html":
        return
    context = app.config.html_context
    try:
        made = notebooks(map(last_run, context["book"]))
    except GinError as error:  # no warning, which would stop a site that is sound
        print(f"The pages offer no notebooks. {error}", file=sys.__stderr__)
        made = []
    files = {each.file: writes(each.content).encode() for each in made}
    if made and (needed := course_files()):
        files[_COURSE_FILES] = zipped(needed)
    _replace(Path(app.outdir, DOWNLOADS), files)
    vars(builder)["ginlib_downloads"] = {each.page: each.file for each in made}, set(files)


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    for earlier in folder.glob("*"):
        if earlier.name not in files:
            earlier.unlink()
    for name, data in files.items():
        write_whole(folder / name, data)


def _edit_url(page: Page, language: Language) -> str | None:
    """A translation's words are in its .po file, unless that is ginlib's and not the course's."""
    if not (repository := settings().repository):
        return None
    words = files_of(language).get(f"book/{page.name}")
    file = words if words and is_own(words) else page.path
    return repository.edit_url(file.relative_to(content_root()).as_posix())


def _add_toolbar(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    page = next((page for page in context["book"] if page.name == name), None)
    if not page:
        return
    named, files = vars(app.builder)["ginlib_downloads"]
    notebook, language, body = named.get(name), context["edition"], context["body"]
    has_code = f'class="{HIDDEN_CODE}"' in body
    needs_files = _COURSE_FILES in files and (has_code or 'class="output"' in body)
    context["toolbar"] = {
        "notebook": notebook and f"{DOWNLOADS}/{notebook}",
        "course_files": needs_files and f"{DOWNLOADS}/{_COURSE_FILES}",
        "lite": notebook and context.get("lite") and lite.notebook_url(language, notebook),
        "has_code": has_code,
        "edit": _edit_url(page, language),
    }


def setup(app: Sphinx) -> None:
    app.connect("write-started", _write_downloads)
    app.connect("html-page-context", _add_toolbar)
