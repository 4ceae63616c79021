"""Metrics for any estimator that predicts labels."""
