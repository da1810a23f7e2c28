"""Read the book in your browser: build it if need be, and serve it on this computer.

Save a chapter, and the page in the browser follows.
"""

import argparse
import threading
import webbrowser
from contextlib import closing

from ginlib.cli.build import add_editions

# Always the same, since a browser keeps progress by address; and one that few programs use.
PORT = 8052


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=PORT, metavar="N", help=f"default: {PORT}")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_editions(parser)


def run(args: argparse.Namespace) -> None:
    from ginlib.site import preview, runtime, server
    from ginlib.site.build import editions
    from ginlib.text.content import content_root

    root = content_root()
    editions(root, args.language)  # no save would mend a wrong --language
    book = preview.Preview(root, args.language, args.port)
    with server.listen(book.site, args.port, preview.handler(book)) as listening, closing(book):
        runtime.tarball()
        book.prepare()
        threading.Thread(target=listening.serve_forever, args=[0.1], daemon=True).start()
        try:
            print(f"The book is at {listening.url}\nPress Ctrl+C to stop.", flush=True)
            if not args.no_browser:
                # In a thread, since a browser in the terminal would keep us waiting.
                threading.Thread(target=webbrowser.open, args=[listening.url], daemon=True).start()
            book.watch()
        finally:
            listening.shutdown()
