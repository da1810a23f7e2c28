"""The house rules card."""
