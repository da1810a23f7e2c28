"""Simulated learners, to check what Progress says about weaknesses."""
