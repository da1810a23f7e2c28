"""Tell Sphinx what a second run must do again, where it cannot know."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ginlib.languages.language import files_of, language_in_use
from ginlib.site import sources
from ginlib.site.output import digest
from ginlib.site.sphinx.contents import units

_NAMES = "/"  # no page is called this


def _hashes(env: BuildEnvironment) -> dict[str, str]:
    """Saved with the environment from one run to the next."""
    hashes: dict[str, str] = vars(env).setdefault("ginlib_hashes", {})
    return hashes


def _to_read(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    """A page also depends on its translation, the exercises and the library."""
    for name in removed:
        Path(app.outdir, f"{name}.html").unlink(missing_ok=True)
    common, words = sources.common_fingerprint(Path(app.confdir)), files_of(language_in_use())
    now = {
        name: sources.hash_of([env.doc2path(name), words.get(f"book/{name}", "")], common)
        for name in env.found_docs
    }
    outdated = [name for name in now if _hashes(env).get(name) != now[name]]
    _hashes(env).update(now)
    return outdated


def _to_write(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Every page lists the titles and the work, and may link to any heading, label or term."""
    standard = env.domaindata["std"]
    names: list[dict[str, Any]] = [
        {name: str(title) for name, title in env.titles.items()},
        {
            name: [(slug, *to[1:]) for slug, to in about.get("myst_slugs", {}).items()]
            for name, about in env.metadata.items()
            if name in env.found_docs
        },
        *(standard[kind] for kind in ("labels", "anonlabels", "objects")),
        env.domaindata["math"]["objects"],
        env.toc_fignumbers,
        units(env),
    ]
    now = digest(repr([sorted(each.items()) for each in names]).encode())
    before, _hashes(env)[_NAMES] = _hashes(env).get(_NAMES), now
    return set() if now == before else env.found_docs


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", _to_read)
    app.connect("env-get-updated", _to_write, priority=900)  # once the figures have their numbers
