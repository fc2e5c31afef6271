"""What a change would do to points, ranks, teams and cards, and applying only what was seen."""
