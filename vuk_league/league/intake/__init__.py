"""Taking pupils and schools in: class lists, school registers and their duplicates."""
