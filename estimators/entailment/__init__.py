"""Entailment that follows from syntax: rules, guards, and the search that joins them."""
