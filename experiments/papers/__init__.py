"""One script for each source paper. Run one with `python -m jufa.experiments.papers.NAME`."""
