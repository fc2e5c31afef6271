"""Club days and tournaments: games that are recorded once, for all their players."""
