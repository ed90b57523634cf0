"""Imports characters from files, and exports characters and campaigns to files."""
