"""Holds the widgets for The Pool: its sheet, its story editor and its roll panels."""
