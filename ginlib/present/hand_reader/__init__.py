"""The grid of all 52 cards: a guess at the other hand, the coach's chances, and the truth."""
