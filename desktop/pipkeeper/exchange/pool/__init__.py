"""The Pool, in and out."""
