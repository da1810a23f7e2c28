"""The Python track's editor, and its verdicts."""
