"""Pipkeeper keeps characters and rolls dice for three tabletop story games."""

__version__ = "2.0.0"
