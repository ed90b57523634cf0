"""Pipkeeper: characters and dice for three tabletop story games."""

__version__ = "1.0.0"
