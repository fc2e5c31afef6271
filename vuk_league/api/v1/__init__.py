"""Version 1. Its shapes may grow, but nothing in them is ever removed, renamed or redefined."""
