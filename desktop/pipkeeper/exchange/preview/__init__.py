"""Lets the user correct how written sheets were read, before they are imported. No Qt."""
