"""Imports and exports characters for The Pool."""
