"""Who plays in a season: lists and rosters, approval, line-ups and moving up."""
