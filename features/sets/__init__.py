"""Default template sets, one module for each estimator."""
