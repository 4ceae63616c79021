"""Entailment chunks, and the BRAT files that hold them."""
