"""A sheet's history: the sheet as each session ended, to be read only."""
