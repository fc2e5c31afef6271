"""The paper: issuing booklets, checking them in, and where each one is."""
