"""The cases that want an organiser, the ways to settle them, and the rows behind a figure."""
