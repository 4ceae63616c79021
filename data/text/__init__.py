"""Script folding, units and sentence splitting."""
