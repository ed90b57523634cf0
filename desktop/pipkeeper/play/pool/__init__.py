"""Defines the stages of play in The Pool."""
