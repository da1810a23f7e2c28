"""A game played with real cards, and where its score sheet is kept."""
