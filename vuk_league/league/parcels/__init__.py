"""From a card earned to a card in the post."""
