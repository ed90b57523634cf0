"""Holds the Qt user interface: the window, its views and its dialogs."""
