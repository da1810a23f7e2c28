"""The spaced review of a learner's mistakes. Nothing is stored but the attempts."""
