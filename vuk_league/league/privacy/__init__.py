"""Consent, a pupil's data, erasure and retention. `visibility` decides what is public."""
