"""A learner's finished deals, and what can be learnt from them."""
