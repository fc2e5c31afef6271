"""Adults' accounts: the first organiser, the staff, and tokens for the API."""
