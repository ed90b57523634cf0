"""Defines the stages of play in Ashes of Gods."""
