"""Build the static site: Jupyter Book's pages in each language, and the offline copy."""

import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from ginlib.languages.language import ENGLISH, Language, language_named
from ginlib.settings import BookError, settings
from ginlib.site import lite, offline, output, runtime, sources
from ginlib.site.typesetter import Typesetter
from ginlib.text.content import content_root


def build(out: Path, more_languages: Sequence[str] = (), *, with_lite: bool = False) -> None:
    """Write the site, with `index.html` on top, and touch nothing else in `out`."""
    root = content_root()
    _check_place(out, root)
    languages = editions(root, more_languages)
    source = sources.fingerprint(root, [*more_languages, *["--lite"] * with_lite])
    runtime.tarball()  # here, where its download is seen
    notebooks = lite.files(languages) if with_lite else {}
    options = {
        "ginlib_languages": [each.code for each in languages],
        "ginlib_lite": with_lite,
        "ginlib_release": source[:16],
    }
    files: dict[str, bytes] = {}
    with ExitStack() as stack:
        work = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ginlib-"))).resolve()
        started = [stack.enter_context(closing(Typesetter(root, one, work))) for one in languages]
        print("Typesetting with Jupyter Book…", file=sys.stderr)
        for typesetter in started:
            typesetter.start(options)
        for typesetter in started:
            if problems := typesetter.problems():
                raise BookError(problems)
            files |= typesetter.files()
    files[offline.SERVICE_WORKER] = offline.service_worker(files, source[:16], preview=False)
    output.publish(files | notebooks, out, source)  # they are too large for the offline copy


def editions(root: Path, more_languages: Iterable[str]) -> list[Language]:
    named = map(language_named, [*settings(root).languages, *more_languages])
    return list(dict.fromkeys([ENGLISH, *named]))


def _check_place(out: Path, root: Path) -> None:
    output.read_manifest(out)
    if any(out.resolve().is_relative_to(place) for place in sources.places(root)):
        raise BookError(f"{out} is among the book's sources. Build into another folder.")
