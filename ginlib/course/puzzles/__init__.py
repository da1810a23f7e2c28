"""A learner's puzzles: their first tries, the rating that follows, and which comes next."""
