"""Defines the headings, hints and short texts that each game must supply."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pipkeeper.labels.sheet_history import ChartSegment, SheetHistory

# The rules in brief, as pairs of a heading and its text.
Brief = list[tuple[str, str]]


class Edition(NamedTuple):
    """Holds a named preset of house rules."""

    name: str
    about: str
    house_rules: Any


class GameLabels(NamedTuple):
    """Holds the words that present one game, on screen and on paper."""

    credit: str
    # Given the house rules, returns a short account of the game for a new player.
    brief: Callable[[Any], Brief]
    # Given a sheet and an earlier one, returns the sheet with what is new on it marked.
    sheet_history: Callable[[Any, Any], SheetHistory]
    # Given a sheet, returns what the history's chart shows of it, from the bottom up.
    chart_segments: Callable[[Any], list[ChartSegment]]
    # These three go by the key of a `Setting`: a house rule, a figure or a page's number.
    hints: Mapping[str, str]
    # The correction grid has a column for each figure that every character has.
    column_headings: Mapping[str, str]
    # Figures that are seldom corrected stay folded away.
    rare_figures: frozenset[str]
    # Short names for the figures that a roll can change, for its rows in the journal.
    roll_effects: Mapping[str, str]
    # The default comes first. A game with only one way to play has none.
    editions: tuple[Edition, ...] = ()
