"""Finds the puzzles in played deals, and proves their answers: see docs/puzzles.md."""
