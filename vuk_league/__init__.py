"""The site that runs the school competition of the Vadak Ura card game."""
