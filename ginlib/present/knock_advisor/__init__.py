"""The knock advisor."""
