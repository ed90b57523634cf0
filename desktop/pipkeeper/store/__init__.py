"""Keeps campaigns in files: rows, the journal, undo and backups. Only this code touches SQLite."""
