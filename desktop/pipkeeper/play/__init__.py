"""Describes, as plain data without Qt, the state of play and what the user may do next."""
