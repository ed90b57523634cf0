"""The stages of play in The Pool."""
