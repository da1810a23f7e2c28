"""The strongest opponent: how it reads the other hand, and what it thinks each move is worth."""
