"""One page that holds the whole course, for printing."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    """Called by the extension's own `setup`."""
