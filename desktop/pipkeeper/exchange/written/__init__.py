"""Finding characters in rich text, as people lay them out, for any game."""
