"""Positions from played deals, whose right moves were proved by playing them out."""

from ginlib.play.puzzles.puzzle import Margin, Puzzle, puzzle_named, puzzles
from ginlib.play.themes import THEMES

__all__ = ["THEMES", "Margin", "Puzzle", "puzzle_named", "puzzles"]
