"""Writes a season into printed booklets, copies or photographs them, and reads them."""
