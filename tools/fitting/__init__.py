"""Fits the numbers in ginlib/play/expert/fitted.json. Run `python -m tools.fitting`; it needs numpy."""
