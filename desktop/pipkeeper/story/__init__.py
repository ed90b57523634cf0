"""Tells the story that the journal holds: entries, recaps and Take back. No Qt and no SQL."""
