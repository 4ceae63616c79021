"""The relation between two nouns in a row."""
