"""Studies: folds, running, statistics and reports."""
