"""A game at the table, and where it is kept."""
