"""The template language, its compiler and its kernel."""
