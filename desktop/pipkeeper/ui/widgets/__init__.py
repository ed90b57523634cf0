"""Controls that know nothing of any game."""
