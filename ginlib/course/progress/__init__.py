"""What each learner has done, and what it shows."""
