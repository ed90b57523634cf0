"""Pipkeeper keeps characters and rolls dice for three tabletop story games."""

__version__ = "3.0.0"
