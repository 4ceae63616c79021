"""Frames, their roles, and the files that hold them."""
