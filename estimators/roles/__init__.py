"""Semantic roles: the labeler, its three structures, and its metrics."""
