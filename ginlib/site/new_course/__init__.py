"""A course of one's own, as `ginlib new` starts it."""
