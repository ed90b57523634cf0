"""The Pool, in the window."""
