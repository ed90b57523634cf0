"""Imports and exports characters for Ashes of Gods."""
