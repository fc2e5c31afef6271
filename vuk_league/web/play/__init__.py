"""Pages for those who play: the scorekeeper, game logs, cards, and a child's own page."""
