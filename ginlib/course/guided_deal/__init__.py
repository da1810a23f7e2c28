"""The coached first deal: its cards, the judge of a move, and what is stored."""
