"""Shows the journal in the window, with its search, its writing rows and its dialogs."""
