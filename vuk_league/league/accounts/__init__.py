"""Adults' accounts: the first organiser, the other organisers, and tokens for the API."""
