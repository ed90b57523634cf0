"""Ashes of Gods, in and out."""
