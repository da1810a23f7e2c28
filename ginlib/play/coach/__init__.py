"""The expert's analysis, as advice before a move and as a review after the deal."""
