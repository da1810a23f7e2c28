"""The name by which a course's `_config.yml` loads our Sphinx extension."""

from ginlib.site.sphinx.extension import setup

__all__ = ["setup"]
