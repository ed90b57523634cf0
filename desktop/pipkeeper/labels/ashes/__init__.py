"""Holds the headings, hints and short texts for Ashes of Gods."""
