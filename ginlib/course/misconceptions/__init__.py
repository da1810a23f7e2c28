"""What learners get wrong. Each misconception computes its own wrong answer."""
