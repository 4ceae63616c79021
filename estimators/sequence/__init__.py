"""The segmenter and the tagger."""
