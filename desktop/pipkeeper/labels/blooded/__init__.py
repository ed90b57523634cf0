"""Holds the headings, hints and short texts for Houses of the Blooded."""
