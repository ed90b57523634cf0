"""An open campaign: party, sheet, notebook, roll column and the players' screen."""
