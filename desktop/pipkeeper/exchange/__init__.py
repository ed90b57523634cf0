"""Import and export, a file for each format."""
