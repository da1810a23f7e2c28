"""Write the notebooks, then open the first in JupyterLab.

Your answers are saved in the same folder, so name the same one next time. Ctrl-C stops Lab.
"""

import argparse
from pathlib import Path

from ginlib.cli import notebooks
from ginlib.text.catalogue import say

USUAL_FOLDER = "ginlib-notebooks"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, nargs="?", help=f"default: {USUAL_FOLDER}"
    )
    parser.add_argument(
        "--port", metavar="N", type=_port, help="default: the first free one from 8888"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    notebooks.add_language(parser)


def run(args: argparse.Namespace) -> None:
    from ginlib.languages.language import language_named, speaking
    from ginlib.site.notebooks import lab
    from ginlib.site.notebooks.folder import OFFERS, language_of

    port = lab.free_port(args.port)
    # Someone who has gone into their notebooks means these, not a second set inside them.
    folder = (args.folder or Path("." if Path(OFFERS).exists() else USUAL_FOLDER)).expanduser()
    first = notebooks.write(folder, args.language)
    with speaking(language_named(args.language or language_of(folder))):
        print(say("Starting JupyterLab. Keep this window open; Ctrl-C stops it."))
    lab.launch(folder, first, port=port, open_browser=not args.no_browser)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a whole number up to 65535, such as 8888")
    return int(text)
