"""Converts Word, LibreOffice, HTML, Markdown and plain text files into rich text.

Nothing that a file points to is loaded.
"""
