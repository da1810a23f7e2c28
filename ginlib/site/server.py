"""A preview server for a built site, on this computer only."""

import errno
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ginlib.settings import BookError
from ginlib.site.output import NOT_FOUND


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Not left to the system: the Windows registry often calls JavaScript plain text.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css; charset=utf-8",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".json": "application/json",
        ".png": "image/png",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".zip": "application/zip",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        versioned = code == 200 and ("/_assets/" in self.path or "/_pyodide/" in self.path)
        self.send_header("Cache-Control", "max-age=31536000" if versioned else "no-cache")

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """As a static host does, send the site's own page for an address that it lacks."""
        page = Path(self.directory, NOT_FOUND)
        if code == 404 and page.is_file():
            self.error_message_format = page.read_text("utf-8", "replace").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing: the terminal should go on showing the address."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reader left in mid-download
            super().handle_error(request, client_address)


def listen(folder: Path, port: int, handler: type[Handler] = Handler) -> Server:
    """Take the port, or any free one for 0. Call `serve_forever` to start answering."""
    if not 0 <= port <= 65535:
        raise BookError(f"There is no port {port}. Choose one from 1024 to 65535.")
    try:
        return Server(("127.0.0.1", port), partial(handler, directory=str(folder)))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            message = f"Cannot use port {port}: {error.strerror}. Choose another with --port."
            raise BookError(message) from None
        raise BookError(
            f"Port {port} is busy. If the book is already running, open http://127.0.0.1:{port}/. "
            "Otherwise choose another port with --port; a browser keeps separate progress for each."
        ) from None
