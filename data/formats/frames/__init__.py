"""The files that hold frames and their roles."""
