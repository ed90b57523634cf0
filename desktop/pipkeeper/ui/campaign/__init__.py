"""Shows an open campaign: its party, sheet, notebook, roll column and the players' screen."""
