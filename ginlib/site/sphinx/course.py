"""Make a course folder a Sphinx project: its chapters are run, and its pages made live."""

import logging
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config

from ginlib.chapters import pages
from ginlib.languages.edition import Edition
from ginlib.languages.language import ENGLISH, language_in_use, language_named
from ginlib.settings import BookError, read_yaml, settings
from ginlib.site import offline, runtime, sources
from ginlib.site.assets import ASSETS, shared
from ginlib.site.notices import NOTICES
from ginlib.site.sphinx.stage import finished
from ginlib.storage.files import files_in, write_whole
from ginlib.text.catalogue import say
from ginlib.text.content import CONTENT_VARIABLE
from ginlib.text.errors import GinError

_BUILDERS = ("html", "linkcheck")


def _reported(step: Callable[..., None]) -> Callable[..., None]:
    """End with one message: after an exception, Jupyter Book prints screens of traceback."""

    def run(app: Sphinx, *arguments: object) -> None:
        try:
            step(app, *arguments)
        except GinError as error:
            Path(app.doctreedir, ENV_PICKLE_FILENAME).unlink(missing_ok=True)  # as Sphinx would
            print(f"\n{error}", file=sys.stderr)
            sys.exit(2)

    return run


@_reported
def _add_authors_extensions(app: Sphinx) -> None:
    """Jupyter Book forgets them, since `_config.yml` replaces its list of extensions."""
    path = Path(app.confdir, sources.CONFIG)
    if not path.is_file():
        raise BookError(f"Build the whole book: name the folder that holds {sources.CONFIG}.")
    config = read_yaml(path)
    names = sources.listed(sources.section(config, "sphinx").get("extra_extensions"))
    names += sources.section(config, "sphinx", "local_extensions")
    names += ["sphinxcontrib.bibtex"] if config.get("bibtex_bibfiles") else []
    for name in names:
        try:
            app.setup_extension(name)
        except Exception as error:
            where = sources.line_with(path, name)
            raise BookError(f"{where}: the extension {name} does not load: {error}") from None


@_reported
def _find_chapters(app: Sphinx, config: Config) -> None:
    """The settings are at the top, and the pages in `book/`, which is no part of an address."""
    root = Path(app.confdir)
    book = pages(root)
    if book[0].name != "index" or any(page.name == "search" for page in book):
        raise BookError(f'In {root / sources.TOC} the root must be "index", and no page "search".')
    app.srcdir = app.srcdir / "book"
    config.external_toc_path = (root / config.external_toc_path).as_posix()
    config.external_toc_exclude_missing = False
    config.include_patterns = [f"{page.name}.md" for page in book]
    if (static := root / "book" / "_static").is_dir():
        config.html_static_path = [*config.html_static_path, str(static)]
        sheets = [name for name, path in files_in(static) if path.suffix == ".css"]
        config.html_css_files = [*config.html_css_files, *sheets]


@_reported
def _describe_edition(app: Sphinx, config: Config) -> None:
    root, language = Path(app.confdir), language_in_use()
    edition, chosen = Edition(language), settings(root)
    languages = tuple(map(language_named, config.ginlib_languages))
    live = shared(root, languages)
    config.html_title = edition.words(chosen.title)
    config.html_logo = chosen.logo and str(chosen.logo)
    config.html_baseurl = chosen.url and chosen.url + language.folder
    numbered = {
        "figure": say("Figure {number}", number="%s"),
        "table": say("Table {number}", number="%s"),
    }
    config.numfig_format = {k: str(name) for k, name in numbered.items()} | config.numfig_format
    config.html_context = config.html_context | {
        "assets": live.folder,
        "author": edition.words(chosen.author),
        "book": [replace(page, part=edition.words(page.part)) for page in pages(root)],
        "download": live.download,
        "edition": language,
        "languages": list(languages),
        "lite": config.ginlib_lite,
        "notices": NOTICES,
        "public_url": config.html_baseurl,
        "pyodide": runtime.FOLDER,
        "release": config.ginlib_release,
    }


@_reported
def _check_builder(app: Sphinx) -> None:
    if app.builder.name not in _BUILDERS:
        raise BookError(
            f"The book is drawn for a browser, so the {app.builder.name} builder cannot make it. "
            "Leave out --builder. For a PDF, print the page that holds the whole course."
        )


@_reported
def _run_chapter(app: Sphinx, name: str, source: list[str]) -> None:
    language, book = language_in_use(), app.config.html_context["book"]
    page = next(page for page in book if page.name == name)
    if app.config.ginlib_release:  # `ginlib` keeps Sphinx quiet
        print(f"Running {language.folder}{name}", file=sys.__stderr__)
    try:
        source[0] = finished(Edition(language).chapter(page))
    except SystemExit:
        raise BookError(f"{page.path}: a cell ends Python. Take out its call of exit.") from None


def _is_news(record: logging.LogRecord) -> bool:
    """We read a chapter ourselves, however its editor saved it."""
    return not str(record.msg).startswith("undecodable source characters")


def _make_live(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    out, context = Path(app.outdir), app.config.html_context
    live = shared(Path(app.confdir), tuple(context["languages"]))
    manifest = offline.manifest(app.config.html_title, context["edition"], live.folder)
    write_whole(out / offline.MANIFEST, manifest)
    if context["edition"] != ENGLISH:
        return
    for earlier in set(out.glob(f"{ASSETS}/*")) - {out / live.folder}:
        shutil.rmtree(earlier)
    for name, data in live.files.items():
        if not ((out / name).is_file() and (out / name).read_bytes() == data):
            write_whole(out / name, data)


def setup(app: Sphinx) -> None:
    os.environ[CONTENT_VARIABLE] = str(app.confdir)  # where widgets look for exercises
    _add_authors_extensions(app)
    # What `ginlib build` adds. With no release, a page asks for no offline copy.
    app.add_config_value("ginlib_languages", [ENGLISH.code], "html")
    app.add_config_value("ginlib_release", "", "html")
    app.add_config_value("ginlib_lite", False, "html")
    logging.getLogger("sphinx.sphinx.util").addFilter(_is_news)
    app.connect("config-inited", _find_chapters, priority=100)
    app.connect("config-inited", _describe_edition, priority=100)
    app.connect("builder-inited", _check_builder)
    app.connect("source-read", _run_chapter, priority=100)  # before an author's own handler
    app.connect("build-finished", _make_live)
