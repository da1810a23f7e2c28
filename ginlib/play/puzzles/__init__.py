"""Positions from played deals, whose right moves were proved by playing them out."""

from ginlib.play.puzzles.puzzle import THEMES, Margin, Puzzle, puzzle_named, puzzles

__all__ = ["THEMES", "Margin", "Puzzle", "puzzle_named", "puzzles"]
