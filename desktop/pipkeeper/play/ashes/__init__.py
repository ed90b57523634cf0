"""The stages of play in Ashes of Gods."""
