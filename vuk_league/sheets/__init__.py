"""Reading class lists, results and school registers, and writing spreadsheets."""
