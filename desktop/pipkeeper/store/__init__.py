"""Campaign files. The only code that touches SQLite."""
