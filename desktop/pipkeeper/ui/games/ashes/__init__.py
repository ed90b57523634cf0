"""Holds the widgets for Ashes of Gods: its sheet, its coffers and its roll panels."""
