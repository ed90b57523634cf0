"""Houses of the Blooded, in the window."""
