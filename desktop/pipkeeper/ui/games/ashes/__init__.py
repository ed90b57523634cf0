"""Ashes of Gods, in the window."""
