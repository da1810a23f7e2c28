"""Seeded chance, and decks stacked for a question."""
