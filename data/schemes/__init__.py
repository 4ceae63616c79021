"""Annotation schemes: GSD to Universal Dependencies, and that to LTP."""
