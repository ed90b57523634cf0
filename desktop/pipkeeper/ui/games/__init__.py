"""Each game's own sheet and panels."""
