"""Punctuation that ends a clause, as `fold` spells it. Stored models depend on this list."""

CLAUSE_MARKS = frozenset(",;:。!?")
