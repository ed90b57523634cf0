"""Holds the games' rules, as pure functions over frozen state: no Qt, files, clock or chance."""
