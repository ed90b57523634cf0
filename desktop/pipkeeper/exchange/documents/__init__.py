"""Readers that turn a file of any format into rich text. Nothing that it points to is loaded."""
