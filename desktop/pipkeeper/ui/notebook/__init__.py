"""The GM's notebook, and the page on which a session is summed up."""
