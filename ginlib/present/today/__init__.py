"""Today: one short round of the mistakes that are due."""
