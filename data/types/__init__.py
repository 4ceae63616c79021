"""The plain values that estimators read and write."""
