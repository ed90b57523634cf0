"""Holds the commands and dialogs for import and export. It is loaded only when first used."""
