"""The site that a benchmark in the browser measures, and its verdict."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ginlib.site.build import build


def parser_for(doc: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=doc.partition("\n")[0])
    parser.add_argument("--site", type=Path, help="a built site; by default one is built")
    return parser


@contextmanager
def site_and_scratch(given: Path | None) -> Iterator[tuple[Path, Path]]:
    with tempfile.TemporaryDirectory() as temporary:
        site = given or Path(temporary, "site")
        if not given:
            build(site)
        yield site.resolve(), Path(temporary)


def report(results: list[tuple[str, float, float, str]]) -> None:
    """Each is a label, a figure, its limit and their unit. Ends the program."""
    for label, figure, most, unit in results:
        verdict = "holds" if figure <= most else "MISSED"
        print(f"{label:32}{figure:8.2f} {unit:3} at most {most}: {verdict}")
    sys.exit(any(figure > most for _, figure, most, _ in results))
