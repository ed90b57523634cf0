"""Holds the dialogs for corrections, house rules, printing, backups and the manual."""
