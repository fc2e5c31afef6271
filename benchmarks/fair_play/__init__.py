"""How many cheats, and how many honest players, the signs list in a generated season."""
