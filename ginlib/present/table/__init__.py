"""The card table, and the guided deal."""
