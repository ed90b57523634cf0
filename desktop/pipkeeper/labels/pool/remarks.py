"""Holds the remark for a story in a script whose words cannot be counted."""

CANNOT_COUNT = "Pipkeeper cannot count words in this script, so the GM judges the length."
