"""What templates can read of characters and words."""
