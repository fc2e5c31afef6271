"""The product as real processes, with real servers around it."""
