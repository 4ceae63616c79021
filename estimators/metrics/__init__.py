"""Metrics and scorers, with one module of counts for each task. `table.py` names them all."""
