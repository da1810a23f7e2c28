"""Setting work, doing it, and projecting it."""
