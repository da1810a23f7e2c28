"""An exercise and its parts: the question, the answer, the words, and what the kinds share."""
