"""Write the book as a static site, for any web host.

Files in OUT that ginlib did not write are never changed or deleted.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    parser.add_argument(
        "--lite", action="store_true", help="add the notebooks, running in the browser"
    )
    add_editions(parser)


def add_editions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        metavar="CODE",
        action="append",
        default=[],
        help="an edition to add to those in _config.yml",
    )


def run(args: argparse.Namespace) -> None:
    from ginlib.site.build import build

    out = args.out.expanduser()
    build(out, args.language, with_lite=args.lite)
    print(f"The site is in {out.resolve()}. Copy that folder to any static web host.")
