"""A pupil once registered: corrections, transfers, merging, and what club and child see."""
