"""Holds the widgets for Houses of the Blooded: its sheet and its risk panels."""
