"""Game logs: the card catalogue, handing a log in, and what it says of its row."""
