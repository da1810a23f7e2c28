"""A chapter's toolbar: its notebook, its code and its source."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    """Called by the extension's own `setup`."""
