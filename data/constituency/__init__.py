"""Constituency trees and grammars, and their file formats."""
