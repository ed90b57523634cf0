"""Holds the headings, hints and short texts for The Pool."""
