"""Holds the rules of Houses of the Blooded, by John Wick."""
