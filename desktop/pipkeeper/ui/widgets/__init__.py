"""Defines the general-purpose widgets, which know nothing of any game."""
