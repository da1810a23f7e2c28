"""Fits the numbers in the expert's fitted.json. Run `python -m tools.fitting`; it needs numpy."""
