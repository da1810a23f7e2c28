"""What a notebook calls to choose its language."""

from ginlib.languages.language import use_language

__all__ = ["use_language"]
