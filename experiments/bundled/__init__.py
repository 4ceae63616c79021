"""The commands that build the bundled models."""
