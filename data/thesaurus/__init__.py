"""Tongyici Cilin, and word similarity from it."""
