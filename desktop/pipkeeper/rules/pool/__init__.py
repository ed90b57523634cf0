"""Holds the rules of The Pool, by James V. West."""
