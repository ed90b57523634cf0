"""Imports and exports characters for Houses of the Blooded."""
