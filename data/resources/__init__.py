"""Corpora, word lists, and Tongyici Cilin with word similarity from it."""
