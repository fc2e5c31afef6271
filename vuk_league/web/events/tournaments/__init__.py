"""A tournament's pages, which are the same for a club and for the organiser as its host."""
