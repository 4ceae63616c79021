"""Sentences, trees, frames and entailment chunks as SVG, and as text for a terminal."""
