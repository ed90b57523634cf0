"""Holds the headings, hints and short texts that present the rules, on screen and on paper."""
