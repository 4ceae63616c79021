"""The online learner, and the sequence model built on it."""
