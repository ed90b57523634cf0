"""Houses of the Blooded, by John Wick."""
