"""The Pool, by James V. West."""
