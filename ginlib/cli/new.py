"""Start a course of your own: a copy of the book, ready to edit and to publish.

Every ginlib command that is run inside FOLDER then uses that course. Nothing is ever written over.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="it is made if need be")


def run(args: argparse.Namespace) -> None:
    from ginlib.site.new_course.folder import write

    folder = args.folder.expanduser()
    if kept := write(folder):
        print(f"Kept your {', '.join(kept)}.")
    print(f"Your course is in {folder.resolve()}.")
    print("Go there, set the title in _config.yml, and run `ginlib serve` to see it as you edit.")
    print("Its docs/your-course.md says how to publish it and give it to pupils.")
