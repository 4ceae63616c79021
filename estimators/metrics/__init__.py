"""Metrics and scorers, with one module for each task."""
