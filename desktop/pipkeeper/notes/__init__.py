"""Reads the Markdown of notebook pages: formatting, links between pages, and secrets. No Qt."""
