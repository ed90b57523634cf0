"""Houses of the Blooded, in and out."""
