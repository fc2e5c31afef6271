"""Opening a season, changing its settings, and closing it."""
