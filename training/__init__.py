"""Makes the model that reads a box. docs/scanning.md says how to run it."""
