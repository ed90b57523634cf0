"""Shows the GM's notebook: its list of pages, an open page, and a session's summary."""
