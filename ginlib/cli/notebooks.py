"""Write the chapters into a folder, as Jupyter notebooks.

Run it again after an upgrade. Notebooks that you have not changed are refreshed. One that you
have changed stays as it is, and the new copy is put beside it.
"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ginlib.text.catalogue import say, say_n
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.site.notebooks.folder import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="it is made if need be")
    add_language(parser)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", metavar="CODE", help="en or sr; default: that of the folder's notebooks"
    )


def run(args: argparse.Namespace) -> None:
    write(args.folder.expanduser(), args.language)


def write(folder: Path, code: str | None = None) -> str:
    """Bring the folder up to date and say what changed. Gives the first chapter's file name."""
    if folder.exists() and not folder.is_dir():
        raise GinError(say('"{path}" is a file. Name a folder for the notebooks.', path=folder))

    from ginlib.chapters import pages
    from ginlib.languages.edition import Edition
    from ginlib.languages.language import language_named, speaking
    from ginlib.site.course_files import course_files, needs_its_own_course
    from ginlib.site.notebooks.export import notebooks
    from ginlib.site.notebooks.folder import bring_course, deliver, language_of

    language = language_named(code or language_of(folder))
    with speaking(language):
        if needs_its_own_course(folder):
            print(
                say(
                    "The notebooks in {folder} are from another course, so they stay as they are.",
                    folder=folder.resolve(),
                )
            )
            return min((path.name for path in folder.glob("*.ipynb")), default="")
        print(say("Making the notebooks..."), file=sys.stderr)
        made = notebooks(map(Edition(language).chapter, pages()))
        folder.mkdir(parents=True, exist_ok=True)  # first, so that a refusal names the folder
        bring_course(course_files(), folder)
        _tell(deliver(made, folder), folder)
    return made[0].file


def _tell(report: "Report", folder: Path) -> None:
    if report.written:
        print(say_n("Wrote {n} notebook.", "Wrote {n} notebooks.", len(report.written)))
    if report.refreshed:
        print(say_n("Refreshed {n} notebook.", "Refreshed {n} notebooks.", len(report.refreshed)))
    for own, new in report.beside:
        print(say("Kept your {own}. The book's version is beside it: {new}", own=own, new=new))
    print(say("The notebooks in {folder} are up to date.", folder=folder.resolve()))
