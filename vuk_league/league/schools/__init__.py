"""Finding schools, loading a register of them, and merging duplicates."""
