"""Shows a character's history: their sheet as each session ended, for reading only."""
