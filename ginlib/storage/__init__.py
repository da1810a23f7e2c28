"""Where work is kept, and the one way in which stored data is written and read."""
