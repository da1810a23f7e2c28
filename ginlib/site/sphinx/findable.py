"""How the site is found from outside: descriptions, link previews, the sitemap and the 404 page."""

import textwrap
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from ginlib.languages.edition import Edition
from ginlib.languages.language import ENGLISH, speaking
from ginlib.settings import settings
from ginlib.site.output import NOT_FOUND, SITEMAP
from ginlib.site.sphinx import search
from ginlib.site.sphinx.stage import last_run
from ginlib.site.sphinx.words import WORDS
from ginlib.storage.files import write_whole

_LONGEST = 160  # letters of a description; search engines show about so many


def _opening(page: nodes.document) -> str:
    text = " ".join(map(search.words, page.findall(nodes.paragraph)))
    return textwrap.shorten(text, _LONGEST, placeholder="…", break_on_hyphens=False)


def _describe(
    app: Sphinx, name: str, template: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    page = next((each for each in context["book"] if each.name == name), None)
    context["site_url"] = context["public_url"].removesuffix(context["edition"].folder)
    if page and tree:
        written = last_run(page).description or _opening(tree)
        context["description"] = written or context["titles"][name]
    else:
        context["description"] = context["words"].get(f"about_{name.replace('-', '_')}")


def _write_for_hosts(app: Sphinx, error: Exception | None) -> None:
    """Both files are at the top of the site, and serve every edition."""
    context, builder = app.config.html_context, app.builder
    if error or not isinstance(builder, StandaloneHTMLBuilder) or context["edition"] != ENGLISH:
        return
    out, chosen = Path(app.outdir), settings(Path(app.confdir))
    editions = []
    for language in context["languages"]:
        with speaking(language):
            words = {key: str(phrase) for key, phrase in WORDS.items()}
        editions.append((language, Edition(language).words(chosen.title), words))
    names = [f"{page.name}.html" for page in context["book"]]
    shared = context | {"editions": editions, "site_url": chosen.url}
    if NOT_FOUND not in names:
        home = urlsplit(chosen.url).path
        page = builder.templates.render("not-found.html", shared | {"home": home})
        write_whole(out / NOT_FOUND, page.encode())
    if chosen.url:
        listed = builder.templates.render(SITEMAP, shared | {"pages": list(map(quote, names))})
        write_whole(out / SITEMAP, listed.encode())
    else:
        (out / SITEMAP).unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _describe)
    app.connect("build-finished", _write_for_hosts)
