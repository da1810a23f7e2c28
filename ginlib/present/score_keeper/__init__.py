"""The score sheet for a game with real cards."""
