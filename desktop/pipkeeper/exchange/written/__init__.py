"""Finds the characters in an imported text document, however people lay it out, for any game."""
