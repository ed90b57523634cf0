"""Builds printed pages. One builder serves the preview, the printer and the PDF."""
