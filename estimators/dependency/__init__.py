"""Dependency parsers and their decoders."""
