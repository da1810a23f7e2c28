"""Tests every sentence of the coach, the review and the knock advisor against the cards."""
