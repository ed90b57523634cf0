"""Defines the stages of play in Houses of the Blooded."""
