"""Holds the remark for a story in a script whose words cannot be counted."""

from pipkeeper.i18n import N_

CANNOT_COUNT = N_("Pipkeeper cannot count words in this script, so the GM judges the length.")
