"""The REST API: the same use cases as the pages, as JSON."""
