"""Reads and writes adventures: folders or zips of Markdown notes, pictures and characters."""
