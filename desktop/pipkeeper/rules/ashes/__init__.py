"""Holds the rules of Ashes of Gods, a fan-made hack of Fred Hicks's Don't Rest Your Head."""
