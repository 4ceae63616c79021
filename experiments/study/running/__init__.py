"""Folds, and the machinery that fits, caches and distributes them."""
