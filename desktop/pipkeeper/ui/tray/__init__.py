"""Draws the dice tray. It shows results that are already saved, and decides nothing."""
