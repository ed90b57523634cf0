"""The journal, in the window."""
