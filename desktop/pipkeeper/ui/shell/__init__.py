"""Holds the main window and its menus, and opens and closes campaigns."""
