"""Holds each game's own widgets: its character sheet and its panels under the dice tray."""
